package dev.genet.internal.hadoop.host;

import dev.genet.internal.hadoop.wire.Role;
import java.io.IOException;
import java.util.Set;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.jspecify.annotations.Nullable;

/**
 * A place in a job for an entry class. Submission puts a class of Genet's there, since YARN would
 * prefer an original in Hadoop's JARs to a proxy in the job's.
 */
public enum Stage {
  MAP(MRJobConfig.MAP_CLASS_ATTR, EnclaveMapper.class),
  COMBINE(MRJobConfig.COMBINE_CLASS_ATTR, EnclaveCombiner.class),
  REDUCE(MRJobConfig.REDUCE_CLASS_ATTR, EnclaveReducer.class);

  final String classSetting;

  private final Class<?> standIn;

  Stage(String classSetting, Class<?> standIn) {
    this.classSetting = classSetting;

    this.standIn = standIn;
  }

  static Stage of(Role role) {
    return role == Role.MAPPER ? MAP : role == Role.COMBINER ? COMBINE : REDUCE;
  }

  boolean isInEnclave(Configuration job) {
    return standIn.getName().equals(job.getTrimmed(classSetting));
  }

  @Nullable String entryClassIn(Configuration job) {
    return Substitutes.originalOf(job, classSetting);
  }

  void moveIfAmong(Set<String> entryClasses, Configuration job) {
    String name = job.getTrimmed(classSetting);
    if (entryClasses.contains(name)) {
      Substitutes.put(job, classSetting, standIn);
    }
  }

  /** Runs the job's mapper in the enclave. */
  public static final class EnclaveMapper extends Mapper<Object, Object, Object, Object>
      implements Configurable {
    private @Nullable Configuration job;

    /** Hadoop calls it before it opens the task's input and output. */
    @Override
    public void setConf(Configuration given) {
      job = given;
      EarlyStart.begin(given);
    }

    @Override
    public @Nullable Configuration getConf() {
      return job;
    }

    @Override
    public void run(Mapper<Object, Object, Object, Object>.Context context)
        throws IOException, InterruptedException {
      Task.runNamed(Role.MAPPER, context);
    }
  }

  /** Runs the job's combiner in the enclave. */
  public static final class EnclaveCombiner extends Reducer<Object, Object, Object, Object> {
    @Override
    public void run(Reducer<Object, Object, Object, Object>.Context context)
        throws IOException, InterruptedException {
      if (ShieldedJob.isRequired()) {
        // The map task has combined them before it encrypted them.
        super.run(context);
      } else {
        Task.runNamed(Role.COMBINER, context);
      }
    }
  }

  /** Runs the job's reducer in the enclave. */
  public static final class EnclaveReducer extends Reducer<Object, Object, Object, Object> {
    @Override
    public void run(Reducer<Object, Object, Object, Object>.Context context)
        throws IOException, InterruptedException {
      Task.runNamed(Role.REDUCER, context);
    }
  }
}
