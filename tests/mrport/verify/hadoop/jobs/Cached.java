import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Opens a cached file by its local path, both as a plain file and through its file system. */
public class Cached extends Mapper<Object, Text, Object, Text> {
  @Override
  protected void setup(Context context) throws IOException {
    Path path = context.getLocalCacheFiles()[0];
    try (BufferedReader reader = new BufferedReader(new FileReader(path.toString()))) {
      long size = path.getFileSystem(context.getConfiguration()).getFileStatus(path).getLen();
      System.out.println(reader.readLine() + " of " + size);
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.setMapperClass(Cached.class);
    job.setNumReduceTasks(0);
    job.addCacheFile(new Path(args[0], "1.txt").toUri());
    FileInputFormat.addInputPath(job, new Path(args[0], "2.txt"));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(false) ? 0 : 1);
  }
}
