import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Each user's longest absence, from visits sorted newest first. Arguments: INPUT OUTPUT */
public class SecondarySort {
  public static class UserTime implements WritableComparable<UserTime> {
    private final Text user = new Text();
    private long time;

    public void set(String user, long time) {
      this.user.set(user);
      this.time = time;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      user.write(out);
      out.writeLong(time);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      user.readFields(in);
      time = in.readLong();
    }

    @Override
    public int compareTo(UserTime other) {
      int byUser = user.compareTo(other.user);
      return byUser != 0 ? byUser : Long.compare(other.time, time);
    }
  }

  public static class ByUser extends WritableComparator {
    public ByUser() {
      super(UserTime.class, true);
    }

    @Override
    public int compare(WritableComparable a, WritableComparable b) {
      return ((UserTime) a).user.compareTo(((UserTime) b).user);
    }
  }

  public static class UserPartitioner extends Partitioner<UserTime, LongWritable> {
    @Override
    public int getPartition(UserTime key, LongWritable time, int partitions) {
      return (key.user.hashCode() & Integer.MAX_VALUE) % partitions;
    }
  }

  public static class Visits extends Mapper<LongWritable, Text, UserTime, LongWritable> {
    private final UserTime visit = new UserTime();
    private final LongWritable time = new LongWritable();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split(",");
      time.set(Long.parseLong(fields[1]));
      visit.set(fields[0], time.get());
      context.write(visit, time);
    }
  }

  public static class LongestGap extends Reducer<UserTime, LongWritable, Text, LongWritable> {
    @Override
    protected void reduce(UserTime key, Iterable<LongWritable> times, Context context)
        throws IOException, InterruptedException {
      long later = key.time;
      long longest = 0;
      for (LongWritable time : times) {
        longest = Math.max(longest, later - time.get());
        later = time.get();
      }
      context.write(key.user, new LongWritable(longest));
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance(new Configuration(), "secondary_sort");
    job.setMapperClass(Visits.class);
    job.setPartitionerClass(UserPartitioner.class);
    job.setGroupingComparatorClass(ByUser.class);
    job.setReducerClass(LongestGap.class);
    job.setMapOutputKeyClass(UserTime.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    job.setNumReduceTasks(2);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
