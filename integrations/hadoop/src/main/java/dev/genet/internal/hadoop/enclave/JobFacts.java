package dev.genet.internal.hadoop.enclave;

import dev.genet.EnclaveException;
import java.net.URI;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.security.Credentials;
import org.jspecify.annotations.Nullable;

/** What a context says of its job, all of it from the task's settings. */
abstract class JobFacts implements JobContext {
  private final TaskSettings settings;
  private final TaskLink link;

  JobFacts(TaskSettings settings, TaskLink link) {
    this.settings = settings;
    this.link = link;
  }

  /** The build refuses such calls in the user's code. This is for those that it cannot see. */
  final EnclaveException onHost(String what) {
    return link.refuse(
        "The task asked its context for "
            + what
            + ", which stays on the host. Pass what it needs as a setting. [GEN704]");
  }

  @Override
  public Configuration getConfiguration() {
    return settings;
  }

  @Override
  public int getNumReduceTasks() {
    return settings.getInt(NUM_REDUCES, 1);
  }

  @Override
  public Class<?> getOutputKeyClass() {
    return settings.getClass(OUTPUT_KEY_CLASS, LongWritable.class);
  }

  @Override
  public Class<?> getOutputValueClass() {
    return settings.getClass(OUTPUT_VALUE_CLASS, Text.class);
  }

  @Override
  public Class<?> getMapOutputKeyClass() {
    return settings.get(MAP_OUTPUT_KEY_CLASS) == null
        ? getOutputKeyClass()
        : settings.getClass(MAP_OUTPUT_KEY_CLASS, Object.class);
  }

  @Override
  public Class<?> getMapOutputValueClass() {
    return settings.get(MAP_OUTPUT_VALUE_CLASS) == null
        ? getOutputValueClass()
        : settings.getClass(MAP_OUTPUT_VALUE_CLASS, Object.class);
  }

  @Override
  public String getJobName() {
    return settings.get(JOB_NAME, "");
  }

  @Override
  public String getJar() {
    return settings.get(JAR);
  }

  @Override
  public String getUser() {
    return settings.get(USER_NAME);
  }

  @Override
  public boolean getJobSetupCleanupNeeded() {
    return settings.getBoolean(SETUP_CLEANUP_NEEDED, true);
  }

  @Override
  public boolean getTaskCleanupNeeded() {
    return settings.getBoolean(TASK_CLEANUP_NEEDED, true);
  }

  @Override
  public boolean getProfileEnabled() {
    return settings.getBoolean(TASK_PROFILE, false);
  }

  @Override
  public String getProfileParams() {
    return settings.get(TASK_PROFILE_PARAMS, DEFAULT_TASK_PROFILE_PARAMS);
  }

  @Override
  public int getMaxMapAttempts() {
    return settings.getInt(MAP_MAX_ATTEMPTS, 4);
  }

  @Override
  public int getMaxReduceAttempts() {
    return settings.getInt(REDUCE_MAX_ATTEMPTS, 4);
  }

  @Override
  @SuppressWarnings("deprecation")
  public boolean getSymlink() {
    return true;
  }

  @Override
  public URI @Nullable [] getCacheArchives() {
    return urisIn(CACHE_ARCHIVES);
  }

  @Override
  public URI @Nullable [] getCacheFiles() {
    return urisIn(CACHE_FILES);
  }

  @Override
  @SuppressWarnings("deprecation")
  public Path @Nullable [] getLocalCacheArchives() {
    return pathsIn(CACHE_LOCALARCHIVES);
  }

  @Override
  @SuppressWarnings("deprecation")
  public Path @Nullable [] getLocalCacheFiles() {
    return pathsIn(CACHE_LOCALFILES);
  }

  @Override
  public String[] getArchiveTimestamps() {
    return settings.getStrings(CACHE_ARCHIVES_TIMESTAMPS);
  }

  @Override
  public String[] getFileTimestamps() {
    return settings.getStrings(CACHE_FILE_TIMESTAMPS);
  }

  @Override
  public Credentials getCredentials() {
    throw onHost("the credentials");
  }

  @Override
  public Path getWorkingDirectory() {
    throw onHost("the working directory");
  }

  @Override
  public Class<? extends InputFormat<?, ?>> getInputFormatClass() {
    throw onHost("the input format");
  }

  @Override
  public Class<? extends OutputFormat<?, ?>> getOutputFormatClass() {
    throw onHost("the output format");
  }

  @Override
  public Class<? extends Mapper<?, ?, ?, ?>> getMapperClass() {
    throw onHost("the mapper's class");
  }

  @Override
  public Class<? extends Reducer<?, ?, ?, ?>> getCombinerClass() {
    throw onHost("the combiner's class");
  }

  @Override
  public Class<? extends Reducer<?, ?, ?, ?>> getReducerClass() {
    throw onHost("the reducer's class");
  }

  @Override
  public Class<? extends Partitioner<?, ?>> getPartitionerClass() {
    throw onHost("the partitioner");
  }

  @Override
  public RawComparator<?> getSortComparator() {
    throw onHost("a comparator");
  }

  @Override
  public RawComparator<?> getGroupingComparator() {
    throw onHost("a comparator");
  }

  @Override
  public RawComparator<?> getCombinerKeyGroupingComparator() {
    throw onHost("a comparator");
  }

  @Override
  public Configuration.IntegerRanges getProfileTaskRange(boolean isMap) {
    throw onHost("the profiled tasks");
  }

  @Override
  public Path[] getArchiveClassPaths() {
    throw onHost("the class path");
  }

  @Override
  public Path[] getFileClassPaths() {
    throw onHost("the class path");
  }

  private URI @Nullable [] urisIn(String setting) {
    String[] names = settings.getStrings(setting);
    return names == null ? null : Arrays.stream(names).map(URI::create).toArray(URI[]::new);
  }

  private Path @Nullable [] pathsIn(String setting) {
    String[] names = settings.getStrings(setting);
    return names == null ? null : Arrays.stream(names).map(Path::new).toArray(Path[]::new);
  }
}
