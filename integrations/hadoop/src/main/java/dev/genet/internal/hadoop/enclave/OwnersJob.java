package dev.genet.internal.hadoop.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.EnclaveException;
import dev.genet.InputRejectedException;
import dev.genet.ShieldKey;
import dev.genet.internal.shield.SealedLines;
import dev.genet.internal.shield.SealedSettings;
import dev.genet.internal.wire.Bytes;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the data's owner has authenticated: the task's settings, and what it may give away. */
public final class OwnersJob {
  static final String COUNTERS = SealedSettings.COUNTERS;
  static final String SPLIT = SealedSettings.SPLIT;
  static final String OUTPUTS = SealedSettings.OUTPUTS;

  private static final int NAME_BYTES = 16;

  public final Map<String, String> settings;
  final ShieldKey key;

  /**
   * Differs for each sealing of settings, so that the shuffles of two jobs have nothing in common.
   */
  final byte[] name;

  private OwnersJob(ShieldKey key, String sealed) {
    this.key = key;
    settings = SealedSettings.open(key, sealed);
    name = Arrays.copyOf(Bytes.sha256(sealed.getBytes(UTF_8)).getBytes(UTF_8), 2 * NAME_BYTES);
  }

  public static OwnersJob open(@Nullable String untrusted, TaskLink host) {
    if (untrusted == null) {
      throw host.refuse(
          "The shielded task got no sealed settings. Submit the job with -Dgenet.settings=FILE. [GEN707]");
    }
    ShieldKey key;
    try {
      key = ShieldKey.named(SealedLines.KEY);
    } catch (EnclaveException noKey) {
      throw host.refuse(String.valueOf(noKey.getMessage()));
    }
    try {
      return new OwnersJob(key, untrusted);
    } catch (InputRejectedException e) {
      throw host.refuse(
          "The job's settings were changed, or sealed with another key. Make them with genet encrypt --settings. [GEN707]");
    }
  }

  boolean allows(String permission) {
    return Boolean.parseBoolean(settings.get(permission));
  }

  boolean allowsOutput(String path) {
    return Arrays.asList(settings.getOrDefault(OUTPUTS, "").split("\\s*,\\s*", -1)).contains(path);
  }
}
