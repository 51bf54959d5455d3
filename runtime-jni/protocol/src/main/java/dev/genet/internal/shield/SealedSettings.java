package dev.genet.internal.shield;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.InputRejectedException;
import dev.genet.ShieldKey;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;

/** Named values that are encrypted as a whole, so that none can be changed or left out. */
public final class SealedSettings {
  // What the owner can let a shielded task give away.
  public static final String COUNTERS = "genet.shield.counters";
  public static final String SPLIT = "genet.shield.split";
  public static final String OUTPUTS = "genet.shield.outputs";

  private static final byte[] PURPOSE = "genet settings 1".getBytes(UTF_8);

  private SealedSettings() {}

  /** No name has an equals sign, and nothing has a line break. */
  public static String seal(ShieldKey key, Map<String, String> settings) {
    StringBuilder text = new StringBuilder();
    settings.forEach((name, value) -> text.append(name).append('=').append(value).append('\n'));
    return Base64.getEncoder()
        .encodeToString(key.encrypt(text.toString().getBytes(UTF_8), PURPOSE));
  }

  /** Throws {@link InputRejectedException} unless this key sealed exactly these. */
  public static Map<String, String> open(ShieldKey key, String untrusted) {
    byte[] plain = key.decrypt(SealedLines.fromBase64(untrusted.getBytes(UTF_8)), PURPOSE);
    Map<String, String> settings = new LinkedHashMap<>();
    for (String line : new String(plain, UTF_8).split("\n", -1)) {
      int equals = line.indexOf('=');
      if (equals > 0) {
        settings.put(line.substring(0, equals), line.substring(equals + 1));
      }
    }
    return settings;
  }
}
