package com.example.hadoop;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;

/** A station and an hour: a key for a secondary sort. */
public final class Reading implements WritableComparable<Reading> {
  String station = "";
  int hour;

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeUTF(station);
    out.writeInt(hour);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    station = in.readUTF();
    hour = in.readInt();
  }

  @Override
  public int compareTo(Reading other) {
    int order = station.compareTo(other.station);
    return order != 0 ? order : Integer.compare(hour, other.hour);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Reading reading && compareTo(reading) == 0;
  }

  @Override
  public int hashCode() {
    return station.hashCode();
  }

  @Override
  public String toString() {
    return station + "@" + hour;
  }

  public static final class ByStation extends WritableComparator {
    public ByStation() {
      super(Reading.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public int compare(WritableComparable a, WritableComparable b) {
      return ((Reading) a).station.compareTo(((Reading) b).station);
    }
  }
}
