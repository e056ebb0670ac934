import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Files visits under two named outputs, and counts each user's. Arguments: INPUT OUTPUT */
public class SideOutputs {
  public static class ByUser extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split(",", 2);
      context.write(new Text(fields[0]), new Text(fields[1]));
    }
  }

  public static class Router extends Reducer<Text, Text, Text, Text> {
    private MultipleOutputs<Text, Text> outputs;

    @Override
    protected void setup(Context context) {
      outputs = new MultipleOutputs<>(context);
    }

    @Override
    protected void reduce(Text user, Iterable<Text> visits, Context context)
        throws IOException, InterruptedException {
      int count = 0;
      for (Text visit : visits) {
        outputs.write(visit.toString().endsWith("0") ? "sampled" : "rest", user, visit);
        count++;
      }
      context.write(user, new Text(Integer.toString(count)));
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      outputs.close();
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance(new Configuration(), "side_outputs");
    job.setMapperClass(ByUser.class);
    job.setReducerClass(Router.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    job.setNumReduceTasks(2);
    MultipleOutputs.addNamedOutput(job, "sampled", TextOutputFormat.class, Text.class, Text.class);
    MultipleOutputs.addNamedOutput(job, "rest", TextOutputFormat.class, Text.class, Text.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
