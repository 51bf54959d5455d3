package dev.genet.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.InputRejectedException;
import dev.genet.internal.wire.Bytes;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Named values that are encrypted as a whole, so that none can be changed or left out. */
public final class SealedSettings {
  // What the owner can let a shielded task give away.
  public static final String COUNTERS = "genet.shield.counters";
  public static final String SPLIT = "genet.shield.split";
  public static final String OUTPUTS = "genet.shield.outputs";

  // The only classes that may run with these settings.
  public static final String MAPPER = "genet.shield.mapper";
  public static final String COMBINER = "genet.shield.combiner";
  public static final String REDUCER = "genet.shield.reducer";

  private static final String INPUT = "genet.shield.input";
  private static final byte[] PURPOSE = "genet settings 1".getBytes(UTF_8);
  private static final int JOB_DIGITS = 32;

  public final Map<String, String> values = new LinkedHashMap<>();

  /** Differs for each sealing, so that two jobs have nothing in common. */
  public final String job;

  /** That of reading the job's input once, if the owner named it. */
  public final @Nullable Ledger input;

  /** Throws {@link InputRejectedException} unless this key sealed exactly these. */
  public SealedSettings(DataKey key, String untrusted) {
    byte[] sealed = LoneRecords.fromBase64(untrusted.getBytes(UTF_8));
    for (String line : new String(key.shield.decrypt(sealed, PURPOSE), UTF_8).split("\n", -1)) {
      int equals = line.indexOf('=');
      if (equals > 0) {
        values.put(line.substring(0, equals), line.substring(equals + 1));
      }
    }
    job = Bytes.sha256(sealed).substring(0, JOB_DIGITS);
    String named = values.remove(INPUT);
    input = named == null ? null : Ledger.of(key, Base64.getDecoder().decode(named));
  }

  /** No name has an equals sign, and nothing has a line break. */
  public static String seal(DataKey key, Map<String, String> values, @Nullable Ledger input) {
    Map<String, String> all = new LinkedHashMap<>(values);
    if (input != null) {
      all.put(INPUT, Base64.getEncoder().encodeToString(input.toBytes()));
    }
    StringBuilder text = new StringBuilder();
    all.forEach((name, value) -> text.append(name).append('=').append(value).append('\n'));
    return Base64.getEncoder()
        .encodeToString(key.shield.encrypt(text.toString().getBytes(UTF_8), PURPOSE, true));
  }

  public boolean namesClasses() {
    return values.containsKey(MAPPER)
        || values.containsKey(COMBINER)
        || values.containsKey(REDUCER);
  }
}
