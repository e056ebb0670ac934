import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapred.*;

/** The key is followed into helpers and holders. */
public class KeyThroughHelpers {
  static class Best {
    Text key;

    Best(Text key) {
      this.key = key;
    }
  }

  static void blank(Text text) {
    text.clear();
  }

  public static class Join extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
    private Best best, copy;

    public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter)
        throws IOException {
      Text same = key;
      blank(same); // Refused: changes the key
      out.collect(best.key, copy.key);
      best = new Best(key); // Refused: keeps the key
      copy = new Best(new Text(key));
      while (values.hasNext()) {
        out.collect(key, values.next());
      }
      key.set("harmless once the values are read");
    }
  }

  public static void main(String[] args) throws Exception {
    JobConf job = Kit.job(args);
    job.setReducerClass(Join.class);
    JobClient.runJob(job);
  }
}
