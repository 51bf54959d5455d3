package dev.genet.internal.hadoop.host;

import dev.genet.EnclaveException;
import dev.genet.internal.hadoop.enclave.TaskDriver;
import dev.genet.internal.host.Adapted;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.jobcontrol.ControlledJob;
import org.apache.hadoop.mapreduce.lib.jobcontrol.JobControl;

/** The build leads the application's calls that submit a job here, to prepare it first. */
public final class Submission {
  private Submission() {}

  public static void submit(Job job)
      throws IOException, InterruptedException, ClassNotFoundException {
    prepare(job.getConfiguration());
    job.submit();
  }

  public static boolean waitForCompletion(Job job, boolean verbose)
      throws IOException, InterruptedException, ClassNotFoundException {
    prepare(job.getConfiguration());
    return job.waitForCompletion(verbose);
  }

  public static String addJob(JobControl control, ControlledJob job) {
    prepare(job.getJob().getConfiguration());
    return control.addJob(job);
  }

  public static void addJobCollection(JobControl control, Collection<ControlledJob> jobs) {
    jobs.forEach(job -> prepare(job.getJob().getConfiguration()));
    control.addJobCollection(jobs);
  }

  /** A job may come here twice, or be the copy of one that has. */
  private static void prepare(Configuration job) {
    Set<String> entryClasses =
        Adapted.boundaryOf(TaskDriver.class).methods.stream()
            .map(method -> method.owner)
            .collect(Collectors.toSet());
    Arrays.stream(Stage.values()).forEach(stage -> stage.moveIfAmong(entryClasses, job));
    SortedMap<String, String> wrapped = namedElsewhere(entryClasses, job);
    wrapped.forEach(Submission::requireProxy);
    boolean inMap = Stage.MAP.isInEnclave(job) || Stage.COMBINE.isInEnclave(job);
    boolean inReduce = Stage.REDUCE.isInEnclave(job) || Stage.COMBINE.isInEnclave(job);
    if (!inMap && !inReduce && wrapped.isEmpty()) {
      return;
    }
    if (ShieldedJob.isRequired()) {
      ShieldedJob.prepare(job);
    }
    if (Stage.MAP.isInEnclave(job)) {
      ChunkFormats.putInto(job);
    }
    KeyServiceSettings.prepare(job);
    if (Containers.areUsedBy(job)) {
      Containers.requireAddressSpace(job);
      Containers.shipEnclave(job);
      if (inMap || !wrapped.isEmpty()) {
        Containers.addMemory(job, TaskType.MAP);
      }
      if (inReduce || !wrapped.isEmpty()) {
        Containers.addMemory(job, TaskType.REDUCE);
        EarlyStart.duringShuffleOf(job);
      }
    } else if (job.getTrimmed(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME)
        .equals(MRConfig.LOCAL_FRAMEWORK_NAME)) {
      EarlyStart.begin(job);
    }
  }

  /** The entry classes that a wrapper such as MultipleInputs or ChainMapper makes, by setting. */
  private static SortedMap<String, String> namedElsewhere(
      Set<String> entryClasses, Configuration job) {
    SortedMap<String, String> found = new TreeMap<>();
    for (Map.Entry<String, String> setting : job) {
      if (setting.getKey().startsWith("mapreduce.")
          && !setting.getKey().equals(MRJobConfig.JOB_NAME)) {
        Arrays.stream(setting.getValue().split("[,;\\s]", -1))
            .filter(entryClasses::contains)
            .forEach(name -> found.put(name, setting.getKey()));
      }
    }
    return found;
  }

  private static void requireProxy(String entryClass, String setting) {
    if (entryClass.startsWith("org.apache.hadoop.")) {
      throw new EnclaveException(
          "The job names the entry class "
              + entryClass
              + " in "
              + setting
              + ", where a task would find the original in Hadoop's JARs. Make an empty subclass of"
              + " it the entry class, and give the job that. [GEN703]");
    }
  }
}
