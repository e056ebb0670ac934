/*
 * A licence.
 */
package weather;

import java.io.*;
import java.util.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;

/** Keeps each station's readings. */
public class Readings {
  // In tenths of a degree.
  static final int MISSING = 9999;
  static final int LOWEST = -MISSING; // Nothing is colder.

  enum Quality {
    GOOD,
    /** Left out of the totals. */
    SUSPECT
  }

  static class Mapper extends org.apache.hadoop.mapreduce.Mapper<Text, Reading, Text, Reading> {
    private final Set<String> seenIDs = new TreeSet<>();

    /**
     * Drops what is {@code MISSING}.
     *
     * @param station where it was read
     */
    @Override
    protected void map(Text station, Reading in, Context context) throws IOException, InterruptedException {
      int unused = in.tenths;

      // Most are good.
      if (in.tenths != MISSING) {
        context.write(station, in); // Unchanged.
        // Nothing more to do.
      } else {
        /* Counted, though. */
        context.getCounter(Quality.SUSPECT).increment(1);
      }
    }
  }

  static class Reading implements Writable {
    int tenths;
    String unit;

    Reading() {}

    Reading(int tenths, String unit) {
      this.tenths = tenths;
      this.unit = unit;
    }

    Reading(Reading other) {
      this(other.tenths, other.unit);
    }

    void set(int tenths) {
      this.tenths = tenths;
    }

    void set(int tenths, String unit) {
      set(tenths);
      this.unit = unit;
    }

    void set(Reading other) {
      set(other.tenths, other.unit);
    }

    public void write(DataOutput out) throws IOException {
      out.writeInt(tenths);
    }

    public void readFields(DataInput in) throws IOException {
      tenths = in.readInt();
    }
    // The unit is not written.
  }
}
// The end.
