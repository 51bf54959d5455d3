package dev.genet.internal.partitioner.metadata;

import com.google.gson.JsonElement;
import java.util.List;
import java.util.stream.Stream;

/** Reads the fields of JSON objects, and names one that is missing. */
final class JsonFields {
  private JsonFields() {}

  static boolean has(JsonElement holder, String key) {
    return holder.isJsonObject() && holder.getAsJsonObject().has(key);
  }

  static String text(JsonElement holder, String key) {
    if (!has(holder, key)) {
      throw new IllegalArgumentException("\"" + key + "\" is missing in " + holder);
    }
    return holder.getAsJsonObject().get(key).getAsString();
  }

  /** An empty file, or a comma after the last element, reads as null. */
  static List<JsonElement> elementsOf(JsonElement array) {
    return array.isJsonNull()
        ? List.of()
        : array.getAsJsonArray().asList().stream()
            .filter(element -> !element.isJsonNull())
            .toList();
  }

  static List<JsonElement> elementsAt(JsonElement holder, String... keys) {
    return Stream.of(keys)
        .filter(key -> has(holder, key))
        .flatMap(key -> elementsOf(holder.getAsJsonObject().get(key)).stream())
        .toList();
  }
}
