package com.example.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobCounter;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;

final class Results {
  private Results() {}

  static void print(Job job, Path output) throws IOException, InterruptedException {
    if (job.getConfiguration().getBoolean("quiet", false)) {
      return;
    }
    printFailures(job);
    if (!job.isSuccessful()) {
      return;
    }
    FileSystem files = output.getFileSystem(job.getConfiguration());
    SortedMap<String, String> texts = new TreeMap<>();
    for (RemoteIterator<LocatedFileStatus> all = files.listFiles(output, true); all.hasNext(); ) {
      Path file = all.next().getPath();
      try (InputStream in = files.open(file)) {
        String text = new String(in.readAllBytes(), UTF_8);
        texts.put(file.getName(), text.startsWith("SEQ") ? "(a sequence file)" : text);
      }
    }
    texts.forEach((name, text) -> System.out.println(name + ":\n" + text));
    for (CounterGroup group : job.getCounters()) {
      for (Counter counter : group) {
        if (!group.getName().startsWith("org.apache.")
            || (counter.getName().equals("MAP_INPUT_RECORDS") && job.getJobName().equals("sums"))
            || group.getName().endsWith("Outputs")) {
          System.out.println(group.getName() + " " + counter.getName() + " " + counter.getValue());
        }
      }
    }
  }

  /** Local mode has no events. */
  private static void printFailures(Job job) throws IOException, InterruptedException {
    for (TaskCompletionEvent event : job.getTaskCompletionEvents(0, 100)) {
      if (event.getStatus() == TaskCompletionEvent.Status.FAILED
          || event.getStatus() == TaskCompletionEvent.Status.TIPFAILED) {
        System.out.println(
            "An attempt failed: "
                + Arrays.toString(job.getTaskDiagnostics(event.getTaskAttemptId())));
      }
    }
    if (job.getConfiguration().get(MRConfig.FRAMEWORK_NAME).equals("yarn")) {
      if (job.getCounters().findCounter(JobCounter.NUM_KILLED_MAPS).getValue() > 0) {
        System.out.println("A speculative attempt ran.");
      }
      System.out.println(job.getStatus().getFailureInfo());
      for (String setting : List.of(MRJobConfig.MAP_MEMORY_MB, MRJobConfig.MAP_JAVA_OPTS)) {
        System.out.println(setting + "=" + job.getConfiguration().get(setting));
      }
    }
  }
}
