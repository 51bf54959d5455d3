package dev.genet.internal.audit;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a finding as JSON for programs, or as an indented outline for people. */
public final class Outline {
  private static final Gson GSON =
      new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();
  private static final int MOST_LINES = 40;
  private static final int WIDEST = 100;

  private final List<String> lines = new ArrayList<>();

  private Outline() {}

  public static String json(Object finding) {
    return GSON.toJson(finding);
  }

  public static List<String> text(Object finding) {
    Outline outline = new Outline();
    GSON.toJsonTree(finding)
        .getAsJsonObject()
        .asMap()
        .forEach(
            (key, value) ->
                outline.add("", key.replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT), value));
    return outline.lines;
  }

  /** Names come from the audited code, and must not be able to steer a terminal or add a line. */
  public static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?");
  }

  private void add(String indent, String title, JsonElement value) {
    String brief = brief(value);
    if (brief != null && (value.isJsonPrimitive() || brief.length() <= WIDEST)) {
      lines.add(indent + printable(title + ": " + brief));
      return;
    }
    lines.add(indent + printable(title + ":"));
    int count =
        value.isJsonArray() ? value.getAsJsonArray().size() : value.getAsJsonObject().size();
    if (value.isJsonArray()) {
      value.getAsJsonArray().asList().stream()
          .limit(MOST_LINES)
          .forEach(element -> lines.add(indent + "  " + printable(String.valueOf(brief(element)))));
    } else {
      value.getAsJsonObject().entrySet().stream()
          .limit(MOST_LINES)
          .forEach(entry -> add(indent + "  ", entry.getKey(), entry.getValue()));
    }
    if (count > MOST_LINES) {
      lines.add(indent + "  and " + (count - MOST_LINES) + " more, which --json shows");
    }
  }

  /** One line for what has no parts below its own, else null. */
  private static @Nullable String brief(JsonElement value) {
    if (value.isJsonPrimitive()) {
      return value.getAsString();
    }
    Collection<JsonElement> parts =
        value.isJsonArray()
            ? value.getAsJsonArray().asList()
            : value.getAsJsonObject().asMap().values();
    if (!parts.stream().allMatch(JsonElement::isJsonPrimitive)) {
      return null;
    }
    Stream<String> texts =
        value.isJsonArray()
            ? parts.stream().map(JsonElement::getAsString)
            : value.getAsJsonObject().entrySet().stream()
                .map(
                    entry ->
                        (entry.getKey().equals("name") ? "" : entry.getKey() + " ")
                            + entry.getValue().getAsString());
    return parts.isEmpty() ? "none" : texts.collect(Collectors.joining(", "));
  }
}
