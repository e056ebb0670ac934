import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Repeats PageRank until no rank moves. Arguments: INPUT OUTPUT */
public class NewApi {
  // Ranks are whole millionths, since a sum of doubles would depend on the order of the values.
  static final long ONE = 1000000;
  static final long TOLERANCE = 10000;
  static final int MOST_ROUNDS = 30;

  public static class ShareMapper extends Mapper<Text, Text, Text, Text> {
    @Override
    protected void map(Text page, Text node, Context context)
        throws IOException, InterruptedException {
      context.write(page, new Text("=" + node));
      String[] fields = node.toString().split(" ");
      for (int i = 1; i < fields.length; i++) {
        long share = Long.parseLong(fields[0]) / (fields.length - 1);
        context.write(new Text(fields[i]), new Text(Long.toString(share)));
      }
    }
  }

  public static class RankReducer extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text page, Iterable<Text> values, Context context)
        throws IOException, InterruptedException {
      String node = "";
      long received = 0;
      for (Text value : values) {
        String text = value.toString();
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
        context.getCounter("PageRank", "moved").increment(1);
      }
      fields[0] = Long.toString(rank);
      context.write(page, new Text(String.join(" ", fields)));
    }
  }

  /** Runs one round, and gives the number of pages whose rank moved. */
  static long runRound(Path source, Path target) throws Exception {
    Job job = Job.getInstance(new Configuration(), "page rank");
    job.setJarByClass(NewApi.class);
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setMapperClass(ShareMapper.class);
    job.setReducerClass(RankReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, source);
    FileOutputFormat.setOutputPath(job, target);
    if (!job.waitForCompletion(true)) {
      System.exit(1);
    }
    return job.getCounters().findCounter("PageRank", "moved").getValue();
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
