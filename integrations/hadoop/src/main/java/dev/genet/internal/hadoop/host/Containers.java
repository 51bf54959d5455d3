package dev.genet.internal.hadoop.host;

import dev.genet.EnclaveException;
import dev.genet.internal.hadoop.enclave.TaskDriver;
import dev.genet.internal.host.Adapted;
import java.io.File;
import java.util.Collection;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.ClassUtil;

/** Gives a job's YARN containers what an enclave needs. */
final class Containers {
  /** Beyond its heap: classes, compiled code, stacks and the channel. */
  private static final int PHYSICAL_MB = 192;

  private static final int VIRTUAL_MB = 1024;
  private static final String LIBRARIES = "tmpjars";
  private static final String CHECKS_VIRTUAL_MEMORY = "yarn.nodemanager.vmem-check-enabled";

  private Containers() {}

  /** The job's JAR travels through the distributed cache, and so does one that is added here. */
  static void shipEnclave(Configuration job) {
    String jar = ClassUtil.findContainingJar(Containers.class);
    if (jar == null || !Adapted.isEmbedded(TaskDriver.class)) {
      throw new EnclaveException(
          "The enclave is in a folder of this machine, which the cluster's nodes do not have."
              + " Partition with --archive, and submit that JAR with hadoop jar. [GEN702]");
    }
    String uri = new File(jar).toURI().toString();
    Collection<String> libraries = job.getStringCollection(LIBRARIES);
    if (job.get(MRJobConfig.JAR) == null) {
      job.set(MRJobConfig.JAR, jar);
    } else if (!job.get(MRJobConfig.JAR).equals(jar) && !libraries.contains(uri)) {
      libraries.add(uri);
      job.setStrings(LIBRARIES, libraries.toArray(new String[0]));
    }
  }

  /** A path with a folder is taken to be on every node. */
  static void requireShipped(Configuration job, String file) {
    boolean shipped =
        Stream.of("tmpfiles", MRJobConfig.CACHE_FILES)
            .flatMap(setting -> job.getStringCollection(setting).stream())
            .anyMatch(uri -> uri.endsWith("/" + file) || uri.endsWith("#" + file));
    if (areUsedBy(job) && !file.contains("/") && !shipped) {
      throw new EnclaveException(
          "The job's tasks would not find "
              + file
              + ". Pass it with -files "
              + file
              + ". [GEN702]");
    }
  }

  static boolean areUsedBy(Configuration job) {
    return MRConfig.YARN_FRAMEWORK_NAME.equals(job.getTrimmed(MRConfig.FRAMEWORK_NAME));
  }

  /** The nodes' own setting decides, and the job's configuration is all that tells of it. */
  static void requireAddressSpace(Configuration job) {
    if (Adapted.runsUnderSgx(TaskDriver.class) && job.getBoolean(CHECKS_VIRTUAL_MEMORY, true)) {
      throw new EnclaveException(
          "An SGX enclave reserves 2 TB of address space, so YARN's check of virtual memory would"
              + " kill each task. Set "
              + CHECKS_VIRTUAL_MEMORY
              + " to false on the nodes, and then here too, in yarn-site.xml or with -D. [GEN701]");
    }
  }

  /** Hadoop derives a heap from its container, so the task's is fixed first. */
  static void addMemory(Configuration job, TaskType type) {
    String prefix = type == TaskType.MAP ? "mapreduce.map." : "mapreduce.reduce.";
    String done = "genet." + prefix + "memory.mb";
    JobConf plain = new JobConf(job);
    int container = plain.getMemoryRequired(type);
    if (job.getInt(done, 0) == container) {
      return;
    }
    // Only the heap is added: the administrator's options may name an agent, which must load once.
    String own = job.get(prefix + "java.opts", job.get(JobConf.MAPRED_TASK_JAVA_OPTS, ""));
    if (!own.contains("-Xmx")) {
      int taskHeap = JobConf.parseMaximumHeapSizeMB(plain.getTaskJavaOpts(type));
      job.set(prefix + "java.opts", (own + " -Xmx" + taskHeap + "m").trim());
    }

    long heap = Adapted.heapBytesOf(TaskDriver.class) >> 20;
    float virtualPerPhysical = job.getFloat("yarn.nodemanager.vmem-pmem-ratio", 2.1f);
    long enclave = Math.max(heap + PHYSICAL_MB, (long) ((heap + VIRTUAL_MB) / virtualPerPhysical));
    job.setLong(prefix + "memory.mb", container + enclave);
    job.setLong(done, container + enclave);
  }
}
