import java.io.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;

/** Each user's visits, latest first. */
public class Visits {
  private static final String SITE = "visits.site";

  public static class Visit implements WritableComparable<Visit> {
    private Text user;
    private long time;

    public Visit() {
      this(new Text(), 0);
    }

    public Visit(Text user, long time) {
      this.user = user;
      this.time = time;
    }

    public void write(DataOutput out) throws IOException {
      user.write(out);
      out.writeLong(time);
    }

    public void readFields(DataInput in) throws IOException {
      user.readFields(in);
      time = in.readLong();
    }

    public int compareTo(Visit other) {
      int byUser = user.compareTo(other.user);
      return byUser != 0 ? byUser : Long.compare(other.time, time);
    }
  }

  public static class ByUser extends WritableComparator {
    public ByUser() {
      super(Visit.class, true);
    }

    public int compare(WritableComparable a, WritableComparable b) {
      return ((Visit) a).user.compareTo(((Visit) b).user);
    }
  }

  public static class Users extends Partitioner<Visit, Text> {
    public int getPartition(Visit key, Text page, int partitions) {
      return (key.user.hashCode() & Integer.MAX_VALUE) % partitions;
    }
  }

  public static class Parse extends Mapper<LongWritable, Text, Visit, Text> {
    private final Text page = new Text();
    private String site;

    protected void setup(Context context) {
      site = context.getConfiguration().get(SITE, "");
    }

    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      String[] fields = line.toString().split(",");
      page.set(site + fields[2]);
      context.write(new Visit(new Text(fields[0]), Long.parseLong(fields[1])), page);
    }
  }

  public static class Latest extends Reducer<Visit, Text, Text, Text> {
    protected void reduce(Visit key, Iterable<Text> pages, Context context) throws IOException, InterruptedException {
      for (Text page : pages) {
        context.write(key.user, page);
      }
    }
  }

  static Job job() throws IOException {
    Job job = Job.getInstance(new Configuration(), "Visits");
    job.setJarByClass(Visits.class);
    job.setMapperClass(Parse.class);
    job.setMapOutputKeyClass(Visit.class);
    job.setPartitionerClass(Users.class);
    job.setGroupingComparatorClass(ByUser.class);
    job.setReducerClass(Latest.class);
    return job;
  }
}
