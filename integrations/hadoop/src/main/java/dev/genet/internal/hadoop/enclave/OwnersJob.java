package dev.genet.internal.hadoop.enclave;

import dev.genet.EnclaveException;
import dev.genet.InputRejectedException;
import dev.genet.internal.hadoop.wire.Role;
import dev.genet.internal.hadoop.wire.Stages;
import dev.genet.internal.hadoop.wire.TaskHead;
import dev.genet.internal.job.DataKey;
import dev.genet.internal.job.SealedSettings;
import dev.genet.internal.job.TaskAccount;
import dev.genet.internal.shield.Provisioned;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the data's owner has authenticated: the task's settings, and what it may give away. */
public final class OwnersJob {
  public final Map<String, String> settings;
  final TaskAccount account;

  private OwnersJob(DataKey key, SealedSettings sealed, Stages stages) {
    settings = sealed.values;
    account =
        new TaskAccount(
            key,
            sealed,
            "mapper "
                + stages.mapper
                + (stages.combiner == null ? "" : ", combiner " + stages.combiner)
                + (stages.reducer == null ? "" : ", reducer " + stages.reducer));
  }

  /** {@code entryClass} is the one that this task is about to run. */
  public static OwnersJob open(TaskHead untrusted, String entryClass, TaskLink host) {
    String text = untrusted.settings().get(TaskHead.SEALED_SETTINGS);
    if (text == null) {
      throw host.refuse(
          "The shielded task got no sealed settings. Submit the job with -Dgenet.settings=FILE. [GEN707]");
    }
    DataKey key;
    try {
      key = new DataKey(Provisioned.key(DataKey.NAME));
    } catch (EnclaveException noKey) {
      throw host.refuse(String.valueOf(noKey.getMessage()));
    }
    SealedSettings sealed;
    try {
      sealed = new SealedSettings(key, text);
    } catch (InputRejectedException e) {
      throw host.refuse(
          "The job's settings were changed, or sealed with another key. Make them with genet encrypt --settings. [GEN707]");
    }
    Stages stages = untrusted.stages;
    if (!hasPlaceFor(stages, untrusted.role, entryClass)) {
      throw host.refuse(
          "A shielded task runs only as its job's mapper or reducer. Set the entry class as one of those. [GEN705]");
    } else if (sealed.namesClasses()
        && !(isNamed(sealed, SealedSettings.MAPPER, stages.mapper)
            && isNamed(sealed, SealedSettings.COMBINER, stages.combiner)
            && isNamed(sealed, SealedSettings.REDUCER, stages.reducer))) {
      throw host.refuse(
          "The job's classes are not those that its sealed settings name. Name each of its mapper, combiner and reducer there, or none. [GEN708]");
    }
    return new OwnersJob(key, sealed, stages);
  }

  boolean allows(String permission) {
    return Boolean.parseBoolean(settings.get(permission));
  }

  boolean allowsOutput(String path) {
    return Arrays.asList(settings.getOrDefault(SealedSettings.OUTPUTS, "").split("\\s*,\\s*", -1))
        .contains(path);
  }

  private static boolean hasPlaceFor(Stages untrusted, Role role, String entryClass) {
    boolean reduces = untrusted.reducer != null;
    return untrusted.mapper != null
        && isClassName(untrusted.mapper)
        && isClassName(untrusted.combiner)
        && isClassName(untrusted.reducer)
        && (reduces ? untrusted.partitions > 0 : untrusted.combiner == null)
        && (role == Role.MAPPER
            ? entryClass.equals(untrusted.mapper)
            : role == Role.REDUCER
                && entryClass.equals(untrusted.reducer)
                && untrusted.partition >= 0
                && untrusted.partition < untrusted.partitions);
  }

  /** The owner reads these names, so they hold no other words. */
  private static boolean isClassName(@Nullable String untrusted) {
    for (int i = 0; untrusted != null && i < untrusted.length(); i++) {
      char letter = untrusted.charAt(i);
      if (letter != '.' && letter != '$' && letter != '_' && !Character.isLetterOrDigit(letter)) {
        return false;
      }
    }
    return true;
  }

  /** A nested class may be written with a dot, as in genet.xml. */
  private static boolean isNamed(SealedSettings sealed, String setting, @Nullable String actual) {
    String named = sealed.values.getOrDefault(setting, "");
    return named.replace('$', '.').equals(actual == null ? "" : actual.replace('$', '.'));
  }
}
