import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.*;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.io.compress.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.*;
import org.apache.hadoop.mapreduce.lib.output.*;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/** Hadoop's side of the survey of formats, and the twin of format_jobs.py. Usage: FormatJobs CASE IN OUT */
public class FormatJobs {
  static final Map<String, Class<? extends CompressionCodec>> CODECS = Map.of(
      "gzip", GzipCodec.class,
      "deflate", DefaultCodec.class,
      "bzip2", BZip2Codec.class,
      "snappy", SnappyCodec.class,
      "lz4", Lz4Codec.class,
      "zstd", Zstd.class);
  static final Map<String, Class<? extends InputFormat>> READERS = Map.of(
      "sequence", SequenceFileInputFormat.class,
      "sequence-record", SequenceFileInputFormat.class,
      "sequence-block", SequenceFileInputFormat.class,
      "as-text", SequenceFileAsTextInputFormat.class,
      "as-binary", SequenceFileAsBinaryInputFormat.class,
      "combined-sequence", CombineSequenceFileInputFormat.class,
      "combined-text", CombineTextInputFormat.class,
      "nline", NLineInputFormat.class,
      "fixed", FixedLengthInputFormat.class);

  /** Stands in for ZStandardCodec, which needs libhadoop. It calls the same C library, through zstd-jni. */
  public static class Zstd extends DefaultCodec {
    @Override
    public String getDefaultExtension() {
      return ".zst";
    }

    @Override
    public CompressionOutputStream createOutputStream(OutputStream file) throws IOException {
      return new CompressionOutputStream(new BufferedOutputStream(new ZstdOutputStream(file), 1 << 17)) {
        public void write(int data) throws IOException { out.write(data); }
        public void write(byte[] data, int start, int length) throws IOException { out.write(data, start, length); }
        public void finish() {}
        public void resetState() {}
      };
    }

    @Override
    public CompressionInputStream createInputStream(InputStream file, Decompressor unused) throws IOException {
      InputStream content = new BufferedInputStream(new ZstdInputStream(file), 1 << 17);
      return new CompressionInputStream(file) {
        public int read() throws IOException { return content.read(); }
        public int read(byte[] data, int start, int length) throws IOException { return content.read(data, start, length); }
        public void resetState() {}
      };
    }
  }

  public static class Measure extends Mapper<Object, BinaryComparable, Text, LongWritable> {
    long records, size;

    @Override
    protected void map(Object key, BinaryComparable value, Context context) {
      records++;
      size += value.getLength();
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      context.write(new Text("records"), new LongWritable(records));
      context.write(new Text("bytes"), new LongWritable(size));
    }
  }

  static void read(Job job, String kind) {
    job.setInputFormatClass(READERS.getOrDefault(kind, TextInputFormat.class));
    NLineInputFormat.setNumLinesPerSplit(job, 50_000);
    FixedLengthInputFormat.setRecordLength(job.getConfiguration(), 100);
    FileInputFormat.setMaxInputSplitSize(job, 32 << 20);
    job.setMapperClass(Measure.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputValueClass(LongWritable.class);
  }

  static void write(Job job, String kind) {
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    FileInputFormat.setMinInputSplitSize(job, 1L << 40);
    job.setNumReduceTasks(0);
    if (CODECS.containsKey(kind)) {
      FileOutputFormat.setOutputCompressorClass(job, CODECS.get(kind));
    } else if (kind.equals("lazy")) {
      LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
    } else {
      Map<String, Class<? extends OutputFormat>> formats =
          Map.of("mapfile", MapFileOutputFormat.class, "null", NullOutputFormat.class);
      job.setOutputFormatClass(formats.getOrDefault(kind, SequenceFileOutputFormat.class));
    }
    if (kind.startsWith("sequence-")) {
      String compression = kind.substring("sequence-".length()).toUpperCase();
      SequenceFileOutputFormat.setOutputCompressionType(job, SequenceFile.CompressionType.valueOf(compression));
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.getConfiguration().set("io.compression.codecs", Zstd.class.getName());
    job.setOutputKeyClass(Text.class);
    String[] words = args[0].split("-", 2);
    if (words[0].equals("read")) {
      read(job, words[1]);
    } else {
      write(job, words[1]);
    }
    FileInputFormat.addInputPath(job, new Path(args[1]));
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    System.exit(job.waitForCompletion(false) ? 0 : 1);
  }
}
