import java.io.*;
import java.net.URI;
import java.util.*;
import org.apache.hadoop.conf.*;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.*;
import org.apache.hadoop.io.compress.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.jobcontrol.*;
import org.apache.hadoop.mapreduce.lib.output.*;
import org.apache.hadoop.util.*;

/** Much of the new API at once: two dependent jobs, with formats, keys and comparators of their own. */
public class NewApi extends Configured implements Tool {
  enum Lines { KEPT, SKIPPED }

  public static class Pair implements WritableComparable<Pair> {
    final Text word = new Text();
    int size;

    public void write(DataOutput out) throws IOException { word.write(out); out.writeInt(size); }
    public void readFields(DataInput in) throws IOException { word.readFields(in); size = in.readInt(); }
    public int compareTo(Pair other) { throw new UnsupportedOperationException(); }

    static class ByBytes extends WritableComparator {
      private static final Text.Comparator TEXTS = new Text.Comparator();

      ByBytes() { super(Pair.class); }

      public int compare(byte[] a, int s, int l, byte[] b, int t, int m) {
        try {
          int first = WritableUtils.decodeVIntSize(a[s]) + readVInt(a, s);
          int second = WritableUtils.decodeVIntSize(b[t]) + readVInt(b, t);
          int order = TEXTS.compare(a, s, first, b, t, second);
          return order != 0 ? order : readInt(b, t + second) - readInt(a, s + first);
        } catch (IOException e) {
          throw new IllegalArgumentException(e);
        }
      }
    }

    static { WritableComparator.define(Pair.class, new ByBytes()); }
  }

  public static class ByWord extends WritableComparator {
    ByWord() { super(Pair.class, true); }
    public int compare(WritableComparable a, WritableComparable b) { return ((Pair) a).word.compareTo(((Pair) b).word); }
  }

  public static class ByHash extends Partitioner<Pair, Sizes> implements Configurable {
    private Configuration conf;

    public void setConf(Configuration conf) { this.conf = conf; }
    public Configuration getConf() { return conf; }
    public int getPartition(Pair key, Sizes value, int n) { return (key.word.hashCode() + conf.getInt("shift", 0)) % n; }
  }

  public static class Sizes extends ArrayWritable {
    public Sizes() { super(FloatWritable.class); }
  }

  public static class Shout extends Text {
    public void write(DataOutput out) throws IOException { Text.writeString(out, toString().toUpperCase()); }
  }

  public static class OnlyText implements PathFilter {
    public boolean accept(Path path) { return !path.getName().startsWith("idle"); }
  }

  public static class Numbered extends FileInputFormat<IntWritable, Text> {
    protected boolean isSplitable(JobContext context, Path file) { return false; }

    public RecordReader<IntWritable, Text> createRecordReader(InputSplit split, TaskAttemptContext context) {
      return new RecordReader<IntWritable, Text>() {
        private final IntWritable number = new IntWritable();
        private final Text line = new Text();
        private LineReader lines;

        public void initialize(InputSplit split, TaskAttemptContext context) throws IOException {
          Path path = ((FileSplit) split).getPath();
          lines = new LineReader(path.getFileSystem(context.getConfiguration()).open(path), context.getConfiguration());
        }

        public boolean nextKeyValue() throws IOException { number.set(number.get() + 1); return lines.readLine(line) > 0; }
        public IntWritable getCurrentKey() { return number; }
        public Text getCurrentValue() { return line; }
        public float getProgress() { return 0; }
        public void close() { IOUtils.closeStream(lines); }
      };
    }
  }

  public static class Braced extends FileOutputFormat<Text, Writable> {
    public RecordWriter<Text, Writable> getRecordWriter(TaskAttemptContext context) throws IOException {
      Path file = getDefaultWorkFile(context, ".txt");
      DataOutputStream out = file.getFileSystem(context.getConfiguration()).create(file, false);
      return new RecordWriter<Text, Writable>() {
        public void write(Text key, Writable value) throws IOException {
          out.write(key.getBytes(), 0, key.getLength());
          out.writeBytes("{" + value + "}\n");
        }

        public void close(TaskAttemptContext context) throws IOException { out.close(); }
      };
    }
  }

  public static class Measure extends Mapper<IntWritable, Text, Pair, Sizes> {
    private String banned;

    protected void setup(Context context) throws IOException {
      URI cached = context.getCacheFiles()[0];
      FileSystem fs = FileSystem.get(cached, context.getConfiguration());
      try (BufferedReader in = new BufferedReader(new InputStreamReader(fs.open(new Path(cached))))) {
        banned = in.readLine();
      }
    }

    public void run(Context context) throws IOException, InterruptedException {
      setup(context);
      while (context.nextKeyValue()) {
        String line = context.getCurrentValue().toString();
        context.getCounter(line.startsWith(banned) ? Lines.SKIPPED : Lines.KEPT).increment(1);
        Pair key = new Pair();
        key.word.set(line.substring(0, 1));
        key.size = line.length() * 100 + line.charAt(1);
        Sizes sizes = new Sizes();
        sizes.set(new Writable[] {new FloatWritable(context.getCurrentKey().get() / 3f)});
        context.write(key, sizes);
      }
    }
  }

  public static class Gather extends Reducer<Pair, Sizes, Shout, MapWritable> {
    private MultipleOutputs<Shout, MapWritable> side;

    protected void setup(Context context) { side = new MultipleOutputs<>(context); }
    protected void cleanup(Context context) throws IOException, InterruptedException { side.close(); }

    protected void reduce(Pair key, Iterable<Sizes> values, Context context) throws IOException, InterruptedException {
      MapWritable all = new MapWritable();
      for (Sizes sizes : values) {
        FloatWritable size = (FloatWritable) sizes.get()[0];
        all.put(new IntWritable(key.size), size);
        side.write("plain", size.get() * 1e8, size.get() > 0.5 ? null : Arrays.asList(true, size.get()));
      }
      Shout word = new Shout();
      word.set(key.word);
      context.write(word, all);
    }
  }

  public int run(String[] args) throws Exception {
    Path out = new Path(args[1]), middle = new Path(out, "middle"), banned = new Path(out, "banned");
    FileSystem fs = out.getFileSystem(getConf());
    try (PrintWriter writer = new PrintWriter(fs.create(banned))) { writer.println("b"); }
    getConf().setInt("shift", 1);

    Job first = new Job(getConf(), "first");
    first.addCacheFile(fs.makeQualified(banned).toUri());
    first.setInputFormatClass(Numbered.class);
    FileInputFormat.setInputPaths(first, args[0]);
    FileInputFormat.setInputPathFilter(first, OnlyText.class);
    first.setMapperClass(Measure.class);
    first.setMapOutputKeyClass(Pair.class);
    first.setMapOutputValueClass(Sizes.class);
    first.setPartitionerClass(ByHash.class);
    first.setGroupingComparatorClass(ByWord.class);
    first.setNumReduceTasks(2);
    first.setReducerClass(Gather.class);
    first.setOutputKeyClass(Shout.class);
    first.setOutputValueClass(MapWritable.class);
    first.setOutputFormatClass(SequenceFileOutputFormat.class);
    MultipleOutputs.addNamedOutput(first, "plain", TextOutputFormat.class, Object.class, Object.class);
    FileOutputFormat.setOutputPath(first, middle);

    Job second = Job.getInstance(getConf());
    second.setInputFormatClass(SequenceFileInputFormat.class);
    FileInputFormat.addInputPath(second, new Path(middle, "part-*"));
    second.setOutputKeyClass(Shout.class);
    second.setOutputValueClass(MapWritable.class);
    second.setOutputFormatClass(Braced.class);
    FileOutputFormat.setOutputPath(second, new Path(out, "last"));

    ControlledJob start = new ControlledJob(first, null);
    JobControl control = new JobControl("both");
    control.addJobCollection(Arrays.asList(start, new ControlledJob(second, new ArrayList<>(Arrays.asList(start)))));
    new Thread(control).start();
    while (!control.allFinished()) {
      Thread.sleep(20);
    }
    control.stop();

    CompressionCodec codec = new CompressionCodecFactory(getConf()).getCodec(new Path("a.gz"));
    Path packed = new Path(out, "said.gz");
    try (PrintStream said = new PrintStream(codec.createOutputStream(fs.create(packed)))) {
      for (Counter counter : first.getCounters().getGroup(Lines.class.getName())) {
        said.println(counter.getName() + "=" + counter.getValue());
      }
      said.println(first.getCounters().findCounter(TaskCounter.MAP_INPUT_RECORDS).getValue());
      FileStatus[] parts = fs.listStatus(middle, path -> path.getName().startsWith("part"));
      Arrays.sort(parts);
      for (Path part : FileUtil.stat2Paths(parts)) {
        try (SequenceFile.Reader reader = new SequenceFile.Reader(getConf(), SequenceFile.Reader.file(part))) {
          Writable key = (Writable) ReflectionUtils.newInstance(reader.getKeyClass(), getConf());
          while (reader.next(key)) {
            said.println(reader.getKeyClassName() + " " + key);
          }
        }
        fs.delete(part, false);
      }
    }
    IOUtils.copyBytes(codec.createInputStream(fs.open(packed)), fs.create(new Path(out, "said")), getConf());
    fs.delete(packed, false);
    return control.getFailedJobList().size();
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new NewApi(), args));
  }
}
