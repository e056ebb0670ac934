import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Twenty rounds of PageRank, in whole millionths. Arguments: INPUT OUTPUT */
public class Ranks {
  private static final int ROUNDS = 20;

  public static class Shares extends Mapper<Text, Text, Text, Text> {
    @Override
    protected void map(Text page, Text state, Context context)
        throws IOException, InterruptedException {
      String[] fields = state.toString().split(" ", 2);
      String[] links = fields[1].split(" ");
      context.write(page, new Text("=" + fields[1]));
      Text share = new Text(Long.toString(Long.parseLong(fields[0]) / links.length));
      for (String link : links) {
        context.write(new Text(link), share);
      }
    }
  }

  public static class Rank extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text page, Iterable<Text> messages, Context context)
        throws IOException, InterruptedException {
      String links = "";
      long received = 0;
      for (Text message : messages) {
        String text = message.toString();
        if (text.startsWith("=")) {
          links = text.substring(1);
        } else {
          received += Long.parseLong(text);
        }
      }
      context.write(page, new Text((150000 + 85 * received / 100) + " " + links));
    }
  }

  private static boolean runRound(String source, String target) throws Exception {
    Job job = Job.getInstance(new Configuration(), "ranks");
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setMapperClass(Shares.class);
    job.setReducerClass(Rank.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    job.setNumReduceTasks(2);
    FileInputFormat.addInputPath(job, new Path(source));
    FileOutputFormat.setOutputPath(job, new Path(target));
    return job.waitForCompletion(true);
  }

  public static void main(String[] args) throws Exception {
    String source = args[0];
    for (int round = 1; round <= ROUNDS; round++) {
      String target = round == ROUNDS ? args[1] : args[1] + "." + round;
      if (!runRound(source, target)) {
        System.exit(1);
      }
      source = target;
    }
  }
}
