package dev.genet.internal.hadoop.host;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Puts Genet's classes into a job's settings, and hides them from the task's code. */
final class Substitutes {
  private static final String OWN_CLASSES = Substitutes.class.getPackage().getName();

  /** Followed by a setting's name: its value before, or {@link #UNSET}. */
  private static final String ORIGINAL = "genet.original.";

  private static final String UNSET = "-";

  private Substitutes() {}

  static void put(Configuration job, String setting, Class<?> substitute) {
    job.set(ORIGINAL + setting, job.getTrimmed(setting, UNSET));
    job.set(setting, substitute.getName());
  }

  /** The class that the job had in that place, if a substitute is there now. */
  static @Nullable String originalOf(Configuration job, String setting) {
    return job.getTrimmed(setting, "").startsWith(OWN_CLASSES) ? job.get(ORIGINAL + setting) : null;
  }

  static void undoIn(Map<String, String> settings, Configuration job) {
    for (String setting : job.getPropsWithPrefix(ORIGINAL).keySet()) {
      settings.remove(ORIGINAL + setting);
      String original = originalOf(job, setting);
      if (UNSET.equals(original)) {
        settings.remove(setting);
      } else if (original != null) {
        settings.put(setting, original);
      }
    }
  }
}
