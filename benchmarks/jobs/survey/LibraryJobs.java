import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.lib.IdentityMapper;
import org.apache.hadoop.mapred.lib.IdentityReducer;
import org.apache.hadoop.mapred.lib.MultipleSequenceFileOutputFormat;
import org.apache.hadoop.mapred.lib.MultipleTextOutputFormat;
import org.apache.hadoop.mapred.lib.MultithreadedMapRunner;
import org.apache.hadoop.mapred.lib.TokenCountMapper;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.chain.*;
import org.apache.hadoop.mapreduce.lib.fieldsel.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.jobcontrol.*;
import org.apache.hadoop.mapreduce.lib.join.CompositeInputFormat;
import org.apache.hadoop.mapreduce.lib.map.*;
import org.apache.hadoop.mapreduce.lib.output.*;
import org.apache.hadoop.mapreduce.lib.partition.*;
import org.apache.hadoop.mapreduce.lib.reduce.*;

/** Hadoop's side of the survey of library classes, and the twin of library_jobs.py. Usage: LibraryJobs CASE IN OUT */
@SuppressWarnings({"rawtypes", "unchecked"})
public class LibraryJobs {
  static final Class T = Text.class;

  static String shard(Text value) {
    return value.toString().substring(0, 1);
  }

  public static class Sharding extends Mapper<Text, Text, Text, Text> {
    MultipleOutputs<Text, Text> outputs;

    protected void setup(Context context) {
      outputs = new MultipleOutputs<>(context);
    }

    protected void map(Text key, Text value, Context context) throws IOException, InterruptedException {
      outputs.write(key, value, shard(value));
    }

    protected void cleanup(Context context) throws IOException, InterruptedException {
      outputs.close();
    }
  }

  public static class OldSharding extends MapReduceBase
      implements org.apache.hadoop.mapred.Mapper<Text, Text, Text, Text> {
    org.apache.hadoop.mapred.lib.MultipleOutputs outputs;

    public void configure(JobConf job) {
      outputs = new org.apache.hadoop.mapred.lib.MultipleOutputs(job);
    }

    public void map(Text key, Text value, OutputCollector<Text, Text> output, Reporter reporter) throws IOException {
      outputs.getCollector("shard", shard(value), reporter).collect(key, value);
    }

    public void close() throws IOException {
      outputs.close();
    }
  }

  public static class TextByKey extends MultipleTextOutputFormat<Text, Text> {
    protected String generateFileNameForKeyValue(Text key, Text value, String name) {
      return shard(value) + "/" + name;
    }
  }

  public static class SequenceByKey extends MultipleSequenceFileOutputFormat<Text, Text> {
    protected String generateFileNameForKeyValue(Text key, Text value, String name) {
      return shard(value) + "/" + name;
    }
  }

  public static class WrappingMapper extends Mapper<Text, Text, Text, Text> {
    public void run(Context context) throws IOException, InterruptedException {
      super.run(new WrappedMapper<Text, Text, Text, Text>().getMapContext(context));
    }
  }

  public static class WrappingReducer extends Reducer<Text, Text, Text, Text> {
    public void run(Context context) throws IOException, InterruptedException {
      super.run(new WrappedReducer<Text, Text, Text, Text>().getReducerContext(context));
    }
  }

  static Job newJob(String source, String target) throws IOException {
    Job job = Job.getInstance();
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setOutputKeyClass(T);
    job.setNumReduceTasks(2);
    FileInputFormat.setInputPaths(job, source + "/*");
    FileOutputFormat.setOutputPath(job, new Path(target));
    return job;
  }

  static void count(Job job, Class mapper, Class reducer, Class number) {
    job.setInputFormatClass(TextInputFormat.class);
    job.setMapperClass(mapper);
    job.setCombinerClass(reducer);
    job.setReducerClass(reducer);
    job.setOutputValueClass(number);
  }

  static void define(Job job, String name, String source, String target) throws Exception {
    Configuration conf = job.getConfiguration();
    switch (name) {
      case "tokens-int-sum" -> count(job, TokenCounterMapper.class, IntSumReducer.class, IntWritable.class);
      case "regex-long-sum" -> {
        count(job, RegexMapper.class, LongSumReducer.class, LongWritable.class);
        conf.set(RegexMapper.PATTERN, "[a-f]\\w+");
      }
      case "inverse" -> job.setMapperClass(InverseMapper.class);
      case "field-selection" -> {
        job.setInputFormatClass(TextInputFormat.class);
        job.setMapperClass(FieldSelectionMapper.class);
        job.setReducerClass(FieldSelectionReducer.class);
        conf.set(FieldSelectionHelper.DATA_FIELD_SEPARATOR, ",");
        conf.set(FieldSelectionHelper.MAP_OUTPUT_KEY_VALUE_SPEC, "3:0-2");
        conf.set(FieldSelectionHelper.REDUCE_OUTPUT_KEY_VALUE_SPEC, "0:2-");
      }
      case "multithreaded" -> {
        job.setMapperClass(MultithreadedMapper.class);
        MultithreadedMapper.setMapperClass(job, (Class) InverseMapper.class);
        job.setNumReduceTasks(0);
      }
      case "wrapped" -> {
        job.setMapperClass(WrappingMapper.class);
        job.setReducerClass(WrappingReducer.class);
      }
      case "chain" -> {
        ChainMapper.addMapper(job, InverseMapper.class, T, T, T, T, null);
        ChainMapper.addMapper(job, Mapper.class, T, T, T, T, null);
        ChainReducer.setReducer(job, Reducer.class, T, T, T, T, null);
        ChainReducer.addMapper(job, Mapper.class, T, T, T, T, null);
      }
      case "multiple-inputs" -> {
        MultipleInputs.addInputPath(job, new Path(source, "a"), KeyValueTextInputFormat.class, InverseMapper.class);
        MultipleInputs.addInputPath(job, new Path(source, "b"), KeyValueTextInputFormat.class, Mapper.class);
      }
      case "multiple-outputs" -> {
        job.setMapperClass(Sharding.class);
        job.setNumReduceTasks(0);
      }
      case "join-inner", "join-override" -> {
        job.setInputFormatClass(CompositeInputFormat.class);
        conf.set(CompositeInputFormat.JOIN_EXPR, CompositeInputFormat.compose(
            name.split("-")[1], KeyValueTextInputFormat.class, source + "/a", source + "/b"));
        job.setNumReduceTasks(0);
      }
      case "key-fields" -> {
        job.setSortComparatorClass(KeyFieldBasedComparator.class);
        job.setPartitionerClass(KeyFieldBasedPartitioner.class);
        conf.set("mapreduce.map.output.key.field.separator", ",");
        conf.set(KeyFieldBasedComparator.COMPARATOR_OPTIONS, "-k1,1 -k2,2nr -k3,3n");
        conf.set(KeyFieldBasedPartitioner.PARTITIONER_OPTIONS, "-k1,1");
      }
      case "binary-partitioner", "rehash-partitioner" -> {
        job.setMapperClass(InverseMapper.class);
        job.setPartitionerClass(name.startsWith("binary") ? BinaryPartitioner.class : RehashPartitioner.class);
      }
      case "total-order-split", "total-order-interval", "total-order-random" -> {
        job.setPartitionerClass(TotalOrderPartitioner.class);
        TotalOrderPartitioner.setPartitionFile(conf, new Path(target + ".points"));
        InputSampler.writePartitionFile(job, switch (name.split("-")[2]) {
          case "split" -> new InputSampler.SplitSampler<Text, Text>(1000);
          case "interval" -> new InputSampler.IntervalSampler<Text, Text>(0.01);
          default -> new InputSampler.RandomSampler<Text, Text>(0.1, 1000);
        });
      }
      default -> throw new IllegalArgumentException("no such case: " + name);
    }
  }

  static JobConf oldJob(String name, String source, String target) {
    Class pairs = org.apache.hadoop.mapred.KeyValueTextInputFormat.class;
    Class inverse = org.apache.hadoop.mapred.lib.InverseMapper.class;
    JobConf job = new JobConf();
    job.setInputFormat(pairs);
    job.setOutputKeyClass(T);
    job.setNumReduceTasks(0);
    org.apache.hadoop.mapred.FileInputFormat.setInputPaths(job, source + "/*");
    org.apache.hadoop.mapred.FileOutputFormat.setOutputPath(job, new Path(target));
    switch (name) {
      case "old-tokens-long-sum" -> {
        job.setInputFormat(org.apache.hadoop.mapred.TextInputFormat.class);
        job.setMapperClass(TokenCountMapper.class);
        job.setCombinerClass(org.apache.hadoop.mapred.lib.LongSumReducer.class);
        job.setReducerClass(org.apache.hadoop.mapred.lib.LongSumReducer.class);
        job.setOutputValueClass(LongWritable.class);
        job.setNumReduceTasks(2);
      }
      case "old-multithreaded" -> {
        job.setMapRunnerClass(MultithreadedMapRunner.class);
        job.setMapperClass(inverse);
      }
      case "old-chain" -> {
        Class identity = IdentityMapper.class;
        org.apache.hadoop.mapred.lib.ChainMapper.addMapper(job, inverse, T, T, T, T, true, null);
        org.apache.hadoop.mapred.lib.ChainMapper.addMapper(job, identity, T, T, T, T, true, null);
        org.apache.hadoop.mapred.lib.ChainReducer.setReducer(
            job, (Class) IdentityReducer.class, T, T, T, T, true, null);
        org.apache.hadoop.mapred.lib.ChainReducer.addMapper(job, identity, T, T, T, T, true, null);
        job.setNumReduceTasks(2);
      }
      case "old-multiple-outputs" -> {
        job.setMapperClass(OldSharding.class);
        org.apache.hadoop.mapred.lib.MultipleOutputs.addMultiNamedOutput(
            job, "shard", org.apache.hadoop.mapred.TextOutputFormat.class, T, T);
      }
      case "old-text-by-key" -> job.setOutputFormat(TextByKey.class);
      case "old-sequence-by-key" -> job.setOutputFormat(SequenceByKey.class);
      case "old-join-outer" -> {
        job.setInputFormat(org.apache.hadoop.mapred.join.CompositeInputFormat.class);
        job.set("mapred.join.expr",
            org.apache.hadoop.mapred.join.CompositeInputFormat.compose("outer", pairs, source + "/a", source + "/b"));
      }
      default -> throw new IllegalArgumentException("no such case: " + name);
    }
    return job;
  }

  static boolean control(String source, String target) throws Exception {
    ControlledJob first = new ControlledJob(newJob(source, target + ".first"), null);
    JobControl jobs = new JobControl("survey");
    jobs.addJobCollection(List.of(first, new ControlledJob(newJob(target + ".first", target), List.of(first))));
    new Thread(jobs).start();
    while (!jobs.allFinished()) {
      Thread.sleep(20);
    }
    jobs.stop();
    return jobs.getFailedJobList().isEmpty();
  }

  static boolean run(String name, String source, String target) throws Exception {
    if (name.equals("job-control")) {
      return control(source, target);
    }
    if (name.startsWith("old-")) {
      return JobClient.runJob(oldJob(name, source, target)).isSuccessful();
    }
    Job job = newJob(source, target);
    define(job, name, source, target);
    return job.waitForCompletion(false);
  }

  public static void main(String[] args) throws Exception {
    System.exit(run(args[0], args[1], args[2]) ? 0 : 1);
  }
}
