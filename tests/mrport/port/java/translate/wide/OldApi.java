import java.io.*;
import java.util.*;
import org.apache.hadoop.conf.*;
import org.apache.hadoop.filecache.DistributedCache;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapred.*;
import org.apache.hadoop.mapred.lib.*;
import org.apache.hadoop.util.*;

/** Much of the old API at once, and then a job of the new one from the same file. */
public class OldApi {
  enum Lines { SEEN }

  public static class Trimmed extends FileInputFormat<Text, Text> {
    protected boolean isSplitable(FileSystem fs, Path file) { return false; }

    public RecordReader<Text, Text> getRecordReader(InputSplit split, JobConf job, Reporter reporter) throws IOException {
      return new KeyValueLineRecordReader(job, (FileSplit) split) {
        public boolean next(Text key, Text value) throws IOException {
          boolean found = super.next(key, value);
          value.set(value.toString().split(" ")[0]);
          return found;
        }
      };
    }
  }

  public static class Tag extends MapReduceBase implements Mapper<Text, Text, Text, Text> {
    private String tag;

    public void configure(JobConf job) {
      try {
        String cached = DistributedCache.getLocalCacheFiles(job)[0].getName();
        tag = cached + new Path(job.get("map.input.file")).getName();
      } catch (IOException e) {
        throw new RuntimeException(StringUtils.stringifyException(e));
      }
    }

    public void map(Text key, Text value, OutputCollector<Text, Text> out, Reporter reporter) throws IOException {
      reporter.incrCounter(Lines.SEEN, 1);
      out.collect(key, new Text(value + "@" + tag));
    }
  }

  public static class ByLetter extends WritableComparator {
    ByLetter() { super(Text.class); }
    public int compare(Object a, Object b) { return ((Text) a).charAt(0) - ((Text) b).charAt(0); }
  }

  public static class Backwards implements RawComparator<Text> {
    public int compare(byte[] a, int s, int l, byte[] b, int t, int m) {
      return -WritableComparator.compareBytes(a, s, l, b, t, m);
    }

    public int compare(Text a, Text b) { return b.compareTo(a); }
  }

  public static class Spread implements Partitioner<Text, Text> {
    public void configure(JobConf job) {}
    public int getPartition(Text key, Text value, int n) { return key.charAt(0) % n; }
  }

  public static class Join extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
    private MultipleOutputs side;

    public void configure(JobConf job) { side = new MultipleOutputs(job); }
    public void close() throws IOException { side.close(); }

    public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter)
        throws IOException {
      List<String> all = new ArrayList<>();
      while (values.hasNext()) {
        all.add(values.next().toString());
      }
      side.getCollector("sizes", reporter).collect(null, new DoubleWritable(all.size() * 1e7));
      out.collect(key, new Text(StringUtils.join("+", all)));
    }
  }

  public static class Size extends org.apache.hadoop.mapreduce.Mapper<Object, Text, String, Boolean> {
    protected void map(Object key, Text value, Context context) throws IOException, InterruptedException {
      context.write(value.toString(), value.getLength() > 3);
    }
  }

  public static void main(String[] given) throws Exception {
    JobConf job = new JobConf(OldApi.class);
    String[] args = new GenericOptionsParser(job, given).getRemainingArgs();
    DistributedCache.addCacheFile(new File(args[0], "one.txt").getAbsoluteFile().toURI(), job);
    job.setInputFormat(Trimmed.class);
    job.setMapperClass(Tag.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    job.setOutputKeyComparatorClass(Backwards.class);
    job.setOutputValueGroupingComparator(ByLetter.class);
    job.setPartitionerClass(Spread.class);
    job.setNumReduceTasks(2);
    job.setReducerClass(Join.class);
    MultipleOutputs.addNamedOutput(job, "sizes", TextOutputFormat.class, NullWritable.class, DoubleWritable.class);
    FileInputFormat.setInputPaths(job, new Path[] {new Path(args[0])});
    FileOutputFormat.setOutputPath(job, new Path(args[1], "old"));
    RunningJob done = JobClient.runJob(job);

    FileSystem fs = FileSystem.get(job);
    try (FSDataOutputStream said = fs.create(new Path(args[1], "said"))) {
      said.writeUTF(done.getCounters().getCounter(Lines.SEEN) + " " + (done.getJobState() == JobStatus.SUCCEEDED));
      try {
        JobClient.runJob(job);
      } catch (org.apache.hadoop.mapred.FileAlreadyExistsException e) {
        said.writeBytes(" exists");
      }
    }

    org.apache.hadoop.mapreduce.Job next = org.apache.hadoop.mapreduce.Job.getInstance(new Configuration());
    next.setMapperClass(Size.class);
    next.setNumReduceTasks(0);
    org.apache.hadoop.mapreduce.lib.input.FileInputFormat.addInputPath(next, new Path(args[0], "one.txt"));
    org.apache.hadoop.mapreduce.lib.output.FileOutputFormat.setOutputPath(next, new Path(args[1], "new"));
    System.exit(next.waitForCompletion(false) ? 0 : 1);
  }
}
