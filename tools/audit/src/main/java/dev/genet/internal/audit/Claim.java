package dev.genet.internal.audit;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why report.json says that a class or member is kept.
 *
 * @param by what needs it; null for a root
 */
public record Claim(String name, String reason, @Nullable String by) {
  private record Report(int formatVersion, @Nullable JsonElement kept) {}

  /** The application's come first. */
  public static List<Claim> allIn(Path folder) {
    Path file = folder.resolve("report.json");
    Gson gson = new Gson();
    try (Reader text = Files.newBufferedReader(file)) {
      Report report = gson.fromJson(text, Report.class);
      if (report == null || report.kept() == null) {
        throw new IOException("it does not say what is kept");
      }
      return switch (report.formatVersion()) {
        case 1 -> List.of(gson.fromJson(report.kept(), Claim[].class));
        case 2 -> numberedIn(report.kept().getAsJsonObject());
        default -> throw new IOException("a later Genet wrote it");
      };
    } catch (IOException
        | JsonParseException
        | IllegalStateException
        | UnsupportedOperationException
        | NumberFormatException
        | IndexOutOfBoundsException e) {
      throw new AuditException(
          file + " cannot be read (" + e + "). Use the Genet that built it, or a later one.");
    }
  }

  /** Items are numbered as they stand, the JDK's first. */
  private static List<Claim> numberedIn(JsonObject kept) throws IOException {
    List<String> names = new ArrayList<>();
    List<JsonArray> items = new ArrayList<>();
    addItems(listIn(kept, "jdk"), names, items);
    int ofJdk = items.size();
    addItems(listIn(kept, "application"), names, items);
    for (JsonElement demand : listIn(kept, "demands")) {
      items.set(demand.getAsJsonArray().get(0).getAsInt(), demand.getAsJsonArray());
    }
    JsonArray reasons = listIn(kept, "reasons");
    List<Claim> claims = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      int number = (ofJdk + i) % items.size();
      JsonArray item = items.get(number);
      claims.add(
          new Claim(
              names.get(number),
              reasons.get(item.get(1).getAsInt()).getAsString(),
              item.size() > 2 ? names.get(item.get(2).getAsInt()) : null));
    }
    return claims;
  }

  /** A class is its name and then its items, each of which starts with the rest of its own. */
  private static void addItems(JsonArray classes, List<String> names, List<JsonArray> items) {
    for (JsonElement type : classes) {
      JsonArray parts = type.getAsJsonArray();
      for (int i = 1; i < parts.size(); i++) {
        JsonArray item = parts.get(i).getAsJsonArray();
        names.add(parts.get(0).getAsString() + item.get(0).getAsString());
        items.add(item);
      }
    }
  }

  private static JsonArray listIn(JsonObject kept, String key) throws IOException {
    if (!kept.has(key)) {
      throw new IOException("it lacks kept." + key);
    }
    return kept.get(key).getAsJsonArray();
  }
}
