package dev.genet.internal.servlet.wire;

import dev.genet.internal.wire.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Headers or parameters as they cross: name, value, name, value. A name may repeat. */
public final class Pairs {
  private final String[] texts;

  public Pairs(String[] texts) {
    if (texts.length % 2 != 0) {
      throw Refusal.malformed("a name has no value");
    }
    for (int i = 0; i < texts.length; i += 2) {
      if (texts[i] == null) {
        throw Refusal.malformed("a value has no name");
      }
    }
    this.texts = texts;
  }

  public static String[] flatten(Map<String, String> map) {
    List<String> texts = new ArrayList<>();
    for (Map.Entry<String, String> entry : map.entrySet()) {
      texts.add(entry.getKey());
      texts.add(entry.getValue());
    }
    return texts.toArray(new String[0]);
  }

  public @Nullable String firstIgnoringCase(@Nullable String name) {
    for (int i = 0; i < texts.length; i += 2) {
      if (texts[i].equalsIgnoreCase(name)) {
        return texts[i + 1];
      }
    }
    return null;
  }

  public List<String> allIgnoringCase(@Nullable String name) {
    List<String> values = new ArrayList<>();
    for (int i = 0; i < texts.length; i += 2) {
      if (texts[i].equalsIgnoreCase(name)) {
        values.add(texts[i + 1]);
      }
    }
    return values;
  }

  /** Of a name that repeats, the last value counts. */
  public Map<String, String> toMap() {
    Map<String, String> map = new LinkedHashMap<>();
    for (int i = 0; i < texts.length; i += 2) {
      map.put(texts[i], texts[i + 1]);
    }
    return map;
  }
}
