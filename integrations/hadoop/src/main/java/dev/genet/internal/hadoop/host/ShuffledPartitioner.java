package dev.genet.internal.hadoop.host;

import dev.genet.internal.job.Shuffle;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Partitioner;

/** Sends a shielded job's records to the reducers that their mapper has counted them for. */
public final class ShuffledPartitioner extends Partitioner<BytesWritable, BytesWritable> {
  @Override
  public int getPartition(BytesWritable key, BytesWritable value, int partitions) {
    return Shuffle.partitionOf(key.getBytes(), key.getLength(), partitions);
  }
}
