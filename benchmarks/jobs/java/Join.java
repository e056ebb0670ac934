import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Joins customers with their orders in the reducer. Arguments: INPUT OUTPUT */
public class Join {
  public static class Customers extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split(",");
      context.write(new Text(fields[0]), new Text("C" + fields[1]));
    }
  }

  public static class Orders extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split(",");
      context.write(new Text(fields[1]), new Text("O" + fields[0] + "," + fields[2]));
    }
  }

  public static class Spending extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text customer, Iterable<Text> rows, Context context)
        throws IOException, InterruptedException {
      String name = "unknown";
      List<String> orders = new ArrayList<>();
      for (Text row : rows) {
        String text = row.toString();
        if (text.startsWith("C")) {
          name = text.substring(1);
        } else {
          orders.add(text.substring(1));
        }
      }
      for (String order : orders) {
        context.write(customer, new Text(name + "," + order));
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance(new Configuration(), "join");
    job.setReducerClass(Spending.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    job.setNumReduceTasks(2);
    MultipleInputs.addInputPath(job, new Path(args[0], "customers"), TextInputFormat.class, Customers.class);
    MultipleInputs.addInputPath(job, new Path(args[0], "orders"), TextInputFormat.class, Orders.class);
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
