package com.example.hadoop;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.jobcontrol.ControlledJob;
import org.apache.hadoop.mapreduce.lib.jobcontrol.JobControl;
import org.apache.hadoop.mapreduce.lib.map.RegexMapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Runs the jobs that its arguments name, and prints what each wrote and counted. */
public final class Jobs extends Configured implements Tool {
  public static void main(String[] arguments) throws Exception {
    System.exit(ToolRunner.run(new Jobs(), arguments));
  }

  /** Local mode only logs why a task failed. */
  public static final class Witness extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    public void run(Context context) throws InterruptedException {
      try {
        new Tasks.Unlucky().run(context);
      } catch (IOException e) {
        System.out.println(
            e + " from " + e.getCause() + " in " + e.getStackTrace()[0].getMethodName());
      }
    }
  }

  @Override
  public int run(String[] names) throws Exception {
    for (String name : names) {
      Job job = Job.getInstance(getConf(), name);
      job.setJarByClass(Jobs.class);
      job.getConfiguration().setInt("mapreduce.client.completion.pollinterval", 50);
      job.setOutputKeyClass(Text.class);
      job.setOutputValueClass(Text.class);
      job.setNumReduceTasks(0);
      Path output = new Path(getConf().get("out", "results"), name);
      output.getFileSystem(getConf()).delete(output, true);
      FileOutputFormat.setOutputPath(job, output);
      FileInputFormat.setInputPaths(job, new Path(getConf().get("in", "readings")));
      define(job, name);
      try {
        System.out.println(name + " succeeded: " + submit(job, name));
        Results.print(job, output);
      } catch (RuntimeException e) {
        System.out.println(name + " was refused: " + e.getMessage());
      }
    }
    return 0;
  }

  private static boolean submit(Job job, String name) throws Exception {
    if (!name.equals("controlled")) {
      return job.waitForCompletion(false);
    }
    ControlledJob controlled = new ControlledJob(job, List.of());
    JobControl control = new JobControl(name);
    control.addJob(controlled);
    new Thread(control).start();
    while (!control.allFinished()) {
      Thread.sleep(50);
    }
    control.stop();
    return job.isSuccessful();
  }

  private void define(Job job, String name) throws IOException {
    switch (name) {
      case "sums" -> sum(job);
      case "combinedSums" -> {
        sum(job);
        job.setInputFormatClass(CombineTextInputFormat.class);
      }
      case "secondarySort" -> {
        list(job);
        job.setGroupingComparatorClass(Reading.ByStation.class);
        job.getConfiguration().setInt(Tasks.Parser.scaleSetting, 3);
      }
      case "list" -> list(job);
      case "ranges" -> {
        sum(job);
        job.setPartitionerClass(TotalOrderPartitioner.class);
      }
      case "hostReducer" -> {
        sum(job);
        job.setReducerClass(IntSumReducer.class);
      }
      case "store" -> {
        sum(job);
        job.setOutputKeyClass(Reading.class);
        job.setOutputValueClass(IntWritable.class);
        job.setOutputFormatClass(SequenceFileOutputFormat.class);
      }
      case "load" -> {
        FileInputFormat.setInputPaths(job, new Path(getConf().get("out", "results"), "store"));
        job.setInputFormatClass(SequenceFileInputFormat.class);
        job.setMapperClass(Tasks.Puller.class);
      }
      case "pull" -> {
        job.getConfiguration().set("greeting", "hello from ${user.name}");
        job.setMapperClass(Tasks.Puller.class);
      }
      case "combinedFiles", "damagedFile" -> {
        FileInputFormat.setInputPaths(job, new Path(name));
        job.setInputFormatClass(CombineTextInputFormat.class);
        job.setMapperClass(Tasks.Puller.class);
      }
      case "multipleInputs" -> {
        sum(job);
        MultipleInputs.addInputPath(
            job, new Path("readings"), TextInputFormat.class, Tasks.Parser.class);
      }
      case "witness" -> {
        FileInputFormat.setInputPaths(job, new Path("luck/throw"));
        job.setMapperClass(Witness.class);
      }
      case "luck" -> {
        FileInputFormat.setInputPaths(job, new Path("luck"));
        job.setMapperClass(Tasks.Unlucky.class);
      }
      case "regex", "wrappedRegex", "controlled" -> {
        job.getConfiguration().set(RegexMapper.PATTERN, "north 1\\d");
        job.setMapperClass(RegexMapper.class);
        job.setReducerClass(LongSumReducer.class);
        job.setOutputValueClass(LongWritable.class);
        job.setNumReduceTasks(1);
        if (name.equals("wrappedRegex")) {
          MultipleInputs.addInputPath(
              job, new Path("readings"), TextInputFormat.class, RegexMapper.class);
        }
      }
      default -> throw new IllegalArgumentException(name);
    }
  }

  private static void sum(Job job) {
    job.setMapperClass(Tasks.Parser.class);
    job.setCombinerClass(Tasks.Adder.class);
    job.setReducerClass(Tasks.Adder.class);
    job.setMapOutputKeyClass(Reading.class);
    job.setMapOutputValueClass(IntWritable.class);
    job.setNumReduceTasks(2);
    // So that the combiner runs in several spills, beside the mapper.
    job.getConfiguration().setInt(MRJobConfig.IO_SORT_MB, 1);
  }

  private static void list(Job job) {
    sum(job);
    job.setReducerClass(Tasks.Lister.class);
    MultipleOutputs.addNamedOutput(
        job, "stations", TextOutputFormat.class, Text.class, NullWritable.class);
    MultipleOutputs.setCountersEnabled(job, true);
  }
}
