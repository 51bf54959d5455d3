package dev.genet.internal.audit;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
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
          file
              + " cannot be read ("
              + e
              + "). Use the Genet that built it, or a later one. [GEN401]");
    }
  }

  private static List<Claim> numberedIn(JsonObject kept) throws IOException {
    JsonArray reasons = listIn(kept, "reasons");
    List<Claim> claims = claimsIn(listIn(kept, "application"), new JsonArray(), reasons);
    claims.addAll(claimsIn(listIn(kept, "jdk"), listIn(kept, "demands"), reasons));
    return claims;
  }

  /**
   * A class is its name and then its items, each as {@code [rest of its name, reason, by]}. A
   * demand gives another reason for the item with its number.
   */
  private static List<Claim> claimsIn(JsonArray classes, JsonArray demands, JsonArray reasons) {
    List<String> names = new ArrayList<>();
    List<JsonArray> items = new ArrayList<>();
    for (JsonElement type : classes) {
      JsonArray parts = type.getAsJsonArray();
      for (int i = 1; i < parts.size(); i++) {
        JsonArray item = parts.get(i).getAsJsonArray();
        names.add(parts.get(0).getAsString() + item.get(0).getAsString());
        items.add(item);
      }
    }
    for (JsonElement demand : demands) {
      items.set(demand.getAsJsonArray().get(0).getAsInt(), demand.getAsJsonArray());
    }
    List<Claim> claims = new ArrayList<>();
    for (JsonArray item : items) {
      JsonPrimitive by = item.size() > 2 ? item.get(2).getAsJsonPrimitive() : null;
      claims.add(
          new Claim(
              names.get(claims.size()),
              reasons.get(item.get(1).getAsInt()).getAsString(),
              by == null ? null : by.isNumber() ? names.get(by.getAsInt()) : by.getAsString()));
    }
    return claims;
  }

  private static JsonArray listIn(JsonObject kept, String key) throws IOException {
    if (!kept.has(key)) {
      throw new IOException("it lacks kept." + key);
    }
    return kept.get(key).getAsJsonArray();
  }
}
