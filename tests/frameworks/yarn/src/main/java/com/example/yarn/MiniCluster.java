package com.example.yarn;

import java.io.File;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * HDFS and YARN on loopback, with both memory checks on, until standard input ends. It copies the
 * folders that its arguments name to HDFS, and then writes its clients' settings to cluster.xml.
 */
public final class MiniCluster {
  private MiniCluster() {}

  public static void main(String[] folders) throws Exception {
    // Hadoop's threads would keep a cluster alive that failed to start.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              failure.printStackTrace();
              System.exit(1);
            });
    Configuration settings = new YarnConfiguration();
    settings.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, new File("dfs").getAbsolutePath());
    try (MiniDFSCluster dfs = new MiniDFSCluster.Builder(settings).build();
        MiniMRYarnCluster yarn = new MiniMRYarnCluster("cluster", 1)) {
      for (String folder : folders) {
        dfs.getFileSystem().copyFromLocalFile(new Path(folder), new Path(folder));
      }
      settings.set("fs.defaultFS", dfs.getURI().toString());
      settings.set(MRJobConfig.MR_AM_STAGING_DIR, "/staging");
      // Each of the two layers of this cluster would turn the checks of memory off.
      settings.setBoolean(MRConfig.MAPREDUCE_MINICLUSTER_CONTROL_RESOURCE_MONITORING, true);
      settings.setBoolean(YarnConfiguration.YARN_MINICLUSTER_CONTROL_RESOURCE_MONITORING, true);
      settings.setBoolean(YarnConfiguration.NM_PMEM_CHECK_ENABLED, true);
      settings.setBoolean(YarnConfiguration.NM_VMEM_CHECK_ENABLED, true);
      settings.setInt(YarnConfiguration.NM_CONTAINER_MON_INTERVAL_MS, 100);
      settings.setInt(YarnConfiguration.RM_SCHEDULER_MINIMUM_ALLOCATION_MB, 32);
      settings.setInt(YarnConfiguration.RM_NM_HEARTBEAT_INTERVAL_MS, 100);
      settings.setInt(MRJobConfig.MR_AM_TO_RM_HEARTBEAT_INTERVAL_MS, 100);
      settings.setBoolean(YarnConfiguration.NM_DISK_HEALTH_CHECK_ENABLE, false);
      // Without these, Hadoop's own JVMs fail the check of virtual memory.
      String small =
          "-XX:CompressedClassSpaceSize=64m -XX:ReservedCodeCacheSize=32m -XX:+UseSerialGC -XX:TieredStopAtLevel=1";
      settings.set(MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS, small);
      settings.set(MRJobConfig.MAPRED_REDUCE_ADMIN_JAVA_OPTS, small);
      settings.set(MRJobConfig.MR_AM_COMMAND_OPTS, small + " -Xmx256m");
      settings.setInt(MRJobConfig.MAP_MEMORY_MB, 800);
      settings.setInt(MRJobConfig.REDUCE_MEMORY_MB, 800);
      yarn.init(settings);
      yarn.start();
      try (OutputStream out = new FileOutputStream("cluster.part")) {
        yarn.getConfig().writeXml(out);
      }
      Files.move(new File("cluster.part").toPath(), new File("cluster.xml").toPath());
      System.in.readAllBytes();
    }
    System.exit(0);
  }
}
