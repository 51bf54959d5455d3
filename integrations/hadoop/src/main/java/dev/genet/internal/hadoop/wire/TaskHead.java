package dev.genet.internal.hadoop.wire;

import java.util.LinkedHashMap;
import java.util.Map;

/** What the host says of a task before any record. In the enclave it is untrusted. */
public final class TaskHead {
  /** The setting that holds the owner's sealed settings, in a shielded job. */
  public static final String SEALED_SETTINGS = "genet.sealedSettings";

  /** A batch is sent once it has this many bytes. It fits in a lane of the default size. */
  public static final int BATCH_BYTES = 96 << 10;

  public final Role role;
  public final Stages stages;
  public final boolean writesSequenceFile;
  public final String attempt;
  public final String status;
  private final String[] names;
  private final String[] values;

  public TaskHead(
      Role role,
      Stages stages,
      boolean writesSequenceFile,
      String attempt,
      String status,
      Map<String, String> settings) {
    this.role = role;
    this.stages = stages;
    this.writesSequenceFile = writesSequenceFile;
    this.attempt = attempt;
    this.status = status;
    names = settings.keySet().toArray(new String[0]);
    values = settings.values().toArray(new String[0]);
  }

  public Map<String, String> settings() {
    Map<String, String> all = new LinkedHashMap<>();
    for (int i = 0; i < names.length; i++) {
      all.put(names[i], values[i]);
    }
    return all;
  }
}
