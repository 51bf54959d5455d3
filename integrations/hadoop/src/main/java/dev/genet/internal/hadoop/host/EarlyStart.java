package dev.genet.internal.hadoop.host;

import dev.genet.internal.hadoop.enclave.TaskDriver;
import dev.genet.internal.host.Adapted;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.task.reduce.Shuffle;

/** Starts the enclave while Hadoop still prepares a task. */
public final class EarlyStart {
  private EarlyStart() {}

  /** In the JVM that is to run the job's tasks. */
  static void begin(Configuration job) {
    Task.useContainersFolder();
    KeyServiceSettings.apply(job);
    Adapted.startSoon(TaskDriver.class);
  }

  /** Hadoop makes a reducer only after the shuffle. */
  static void duringShuffleOf(Configuration job) {
    String setting = MRConfig.SHUFFLE_CONSUMER_PLUGIN;
    if (job.getTrimmed(setting, Shuffle.class.getName()).equals(Shuffle.class.getName())) {
      Substitutes.put(job, setting, AtShuffle.class);
    }
  }

  /** Hadoop's own shuffle. */
  public static final class AtShuffle<K, V> extends Shuffle<K, V> {
    @Override
    @SuppressWarnings("rawtypes")
    public void init(ShuffleConsumerPlugin.Context context) {
      if (Stage.REDUCE.isInEnclave(context.getJobConf())) {
        begin(context.getJobConf());
      }
      super.init(context);
    }
  }
}
