import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.KeyValueTextInputFormat;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.RunningJob;

/** Repeats PageRank until no rank moves. Arguments: INPUT OUTPUT */
public class OldApi {
  // Ranks are whole millionths, since a sum of doubles would depend on the order of the values.
  static final long ONE = 1000000;
  static final long TOLERANCE = 10000;
  static final int MOST_ROUNDS = 30;

  public static class ShareMapper extends MapReduceBase
      implements Mapper<Text, Text, Text, Text> {
    @Override
    public void map(Text page, Text node,
        OutputCollector<Text, Text> output, Reporter reporter) throws IOException {
      output.collect(page, new Text("=" + node));
      String[] fields = node.toString().split(" ");
      for (int i = 1; i < fields.length; i++) {
        long share = Long.parseLong(fields[0]) / (fields.length - 1);
        output.collect(new Text(fields[i]), new Text(Long.toString(share)));
      }
    }
  }

  public static class RankReducer extends MapReduceBase
      implements Reducer<Text, Text, Text, Text> {
    @Override
    public void reduce(Text page, Iterator<Text> values,
        OutputCollector<Text, Text> output, Reporter reporter) throws IOException {
      String node = "";
      long received = 0;
      while (values.hasNext()) {
        String text = values.next().toString();
        if (text.startsWith("=")) {
          // If a page is listed twice, the order of the values must not decide which line counts.
          node = text.compareTo(node) > 0 ? text : node;
        } else {
          received += Long.parseLong(text);
        }
      }
      String[] fields = (node.isEmpty() ? "0" : node.substring(1)).split(" ");
      long rank = (15 * ONE + 85 * received) / 100;
      if (Math.abs(rank - Long.parseLong(fields[0])) > TOLERANCE) {
        reporter.incrCounter("PageRank", "moved", 1);
      }
      fields[0] = Long.toString(rank);
      output.collect(page, new Text(String.join(" ", fields)));
    }
  }

  /** Runs one round, and gives the number of pages whose rank moved. */
  static long runRound(Path source, Path target) throws Exception {
    JobConf job = new JobConf(OldApi.class);
    job.setJobName("page rank");
    job.setInputFormat(KeyValueTextInputFormat.class);
    job.setMapperClass(ShareMapper.class);
    job.setReducerClass(RankReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, source);
    FileOutputFormat.setOutputPath(job, target);
    RunningJob finished = JobClient.runJob(job);
    return finished.getCounters().findCounter("PageRank", "moved").getValue();
  }

  public static void main(String[] args) throws Exception {
    Path ranks = new Path(args[0]);
    Path target = new Path(args[1]);
    Path work = new Path(args[1]).suffix(".rounds");
    FileSystem fs = work.getFileSystem(new Configuration());
    if (fs.exists(target)) {
      throw new IOException(target + " already exists");
    }
    for (int round = 1; round <= MOST_ROUNDS; round++) {
      Path next = new Path(work, Integer.toString(round));
      long moved = runRound(ranks, next);
      ranks = next;
      System.out.println("round " + round + ": " + moved + " moved");
      if (moved == 0) {
        break;
      }
    }
    fs.rename(ranks, target);
    fs.delete(work, true);
  }
}
