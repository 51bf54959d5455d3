package dev.genet.internal.hadoop.enclave;

import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.util.ConfigUtil;
import org.jspecify.annotations.Nullable;

/** A task's configuration in the enclave. It reads no file, so the XML parser stays outside. */
public final class TaskSettings extends Configuration {
  private final Properties values = new Properties();

  /** The context that user code holds is a wrapper, which leads here and nowhere else. */
  @Nullable TaskLink link;

  static {
    // Only so that the old names of settings work.
    ConfigUtil.loadResources();
  }

  public TaskSettings(Map<String, String> given) {
    super(false);
    given.forEach(this::set);
  }

  public static TaskLink linkOf(JobContext context) {
    return Objects.requireNonNull(((TaskSettings) context.getConfiguration()).link);
  }

  @Override
  protected synchronized Properties getProps() {
    return values;
  }
}
