package com.example.hadoop;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;

/**
 * The host's part of a map task, which misbehaves in the way that the setting {@code cheat} names.
 */
public final class CheatingCollector extends MapTask.MapOutputBuffer<Object, Object> {
  private String cheat;
  private int task;
  private boolean isFirstAttempt;
  private int records;

  @Override
  public void init(MapOutputCollector.Context context) throws IOException, ClassNotFoundException {
    cheat = context.getJobConf().get("cheat");
    task = context.getMapTask().getTaskID().getTaskID().getId();
    isFirstAttempt = context.getMapTask().getTaskID().getId() == 0;
    if (cheat.equals("accidents") && task == 1 && isFirstAttempt) {
      // Until Hadoop has run a speculative attempt, and kills this one.
      for (int second = 0; second < 300; second++) {
        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
      }
    }
    super.init(context);
  }

  @Override
  public synchronized void collect(Object key, Object value, int partition) throws IOException {
    String now = task == 0 && ++records == 5 ? cheat : "";
    if (now.equals("repeat")) {
      super.collect(key, value, partition);
    }
    if (!now.equals("drop") && !(cheat.equals("dropTask") && task == 0)) {
      super.collect(key, value, now.equals("misroute") ? 1 - partition : partition);
    }
  }

  @Override
  public void flush() throws IOException, ClassNotFoundException, InterruptedException {
    super.flush();
    if (cheat.equals("accidents") && task == 0 && isFirstAttempt) {
      throw new IOException("The disk is full.");
    }
  }
}
