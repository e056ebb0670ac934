import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Each year's highest temperature, from NCDC's records. Arguments: INPUT OUTPUT */
public class Weather {
  public static class Readings extends Mapper<LongWritable, Text, Text, IntWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String row = line.toString();
      int tenths = Integer.parseInt(row.substring(87, 92));
      if (tenths != 9999 && "01459".indexOf(row.charAt(92)) >= 0) {
        context.write(new Text(row.substring(15, 19)), new IntWritable(tenths));
      }
    }
  }

  public static class Hottest extends Reducer<Text, IntWritable, Text, IntWritable> {
    @Override
    protected void reduce(Text year, Iterable<IntWritable> readings, Context context)
        throws IOException, InterruptedException {
      int best = Integer.MIN_VALUE;
      for (IntWritable tenths : readings) {
        best = Math.max(best, tenths.get());
      }
      context.write(year, new IntWritable(best));
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance(new Configuration(), "weather");
    job.setMapperClass(Readings.class);
    job.setReducerClass(Hottest.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    job.setNumReduceTasks(2);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
