package dev.genet.internal.cli;

import static java.util.stream.Collectors.joining;

import dev.genet.internal.job.SealedSettings;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.Spelling;
import dev.genet.internal.model.TextFiles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a job's settings. It is no properties file, whose escapes would quietly change a regular
 * expression. Such a value may also hold quotes or what looks like a comment, so where a line can
 * be read in two ways, the owner is asked.
 */
final class SettingsFile {
  private static final int LARGEST = 1 << 20;
  private static final String OWN = "genet.shield.";
  private static final List<String> OWN_NAMES =
      List.of(
          SealedSettings.COUNTERS,
          SealedSettings.SPLIT,
          SealedSettings.OUTPUTS,
          SealedSettings.MAPPER,
          SealedSettings.COMBINER,
          SealedSettings.REDUCER);
  private static final List<String> SWITCHES =
      List.of(SealedSettings.COUNTERS, SealedSettings.SPLIT);

  private static final String QUOTE = "[\"'\\u2018\\u2019\\u201c\\u201d]";
  private static final String BLANK = "[\\s\\p{Z}\\u200b\\ufeff]";
  private static final String REMARK = BLANK + "(?:#|//|;)";

  private static final Pattern COMMENT_LINE = Pattern.compile(BLANK + "*+(?:(?:[#;!]|//)|$)");
  private static final Pattern REMARKED_SCALAR =
      Pattern.compile("((?i:true|false)|[-+]?\\d[\\d.]*+)" + BLANK + "++#(?:\\s|$)");
  private static final Pattern DOUBTFUL_NAME = Pattern.compile("^-D|" + BLANK + "|" + QUOTE);
  private static final Pattern DOUBTFUL_VALUE =
      Pattern.compile(
          String.join(
              "|",
              "(?s)^" + QUOTE + ".*" + QUOTE + "[,;]?$",
              REMARK,
              "^#\\s",
              "^(?i:true|false)[#,;]",
              "^" + BLANK,
              BLANK + "$"));

  private final Map<String, String> settings = new LinkedHashMap<>();
  private final Diagnostics diagnostics = new Diagnostics();
  private final boolean asTyped;

  private SettingsFile(boolean asTyped) {
    this.asTyped = asTyped;
  }

  /** With {@code asTyped}, the application's settings lose only the white space around them. */
  static Map<String, String> read(Path file, boolean asTyped) {
    if (file.toFile().length() > LARGEST) {
      throw new BadInputException(
          file, "is larger than 1 MB. Leave out --settings to encrypt data. [GEN831]");
    }
    SettingsFile reader = new SettingsFile(asTyped);
    List<String> lines = TextFiles.read(file).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      if (!COMMENT_LINE.matcher(lines.get(i)).lookingAt()) {
        reader.add(file + ":" + (i + 1), lines.get(i));
      }
    }
    reader.diagnostics.failIfAnyError();
    return reader.settings;
  }

  private void add(String place, String line) {
    String[] halves = line.split("=", 2);
    String name = stripped(halves[0]);
    String typed = halves.length < 2 ? "" : halves[1];
    String value =
        name.startsWith(OWN) ? own(place, name, typed) : applications(place, name, typed);
    if (halves.length < 2
        || name.isEmpty()
        || (name + value).contains("\ufffd")
        || settings.put(name, value) != null) {
      diagnostics.error(
          place, "is not a new setting in UTF-8. Write each once, as name=value. [GEN832]");
    }
  }

  /** Genet knows what its own settings can hold, so nothing in them is in doubt. */
  private String own(String place, String name, String typed) {
    String value =
        Arrays.stream(typed.split(REMARK, 2)[0].split(",", -1))
            .map(item -> stripped(stripped(item).replaceAll("^" + QUOTE + "|" + QUOTE + "$", "")))
            .collect(joining(", "));
    if (!OWN_NAMES.contains(name)) {
      diagnostics.error(
          place,
          "Genet has no setting " + name + "." + Spelling.suggest(name, OWN_NAMES) + " [GEN832]");
    } else if (SWITCHES.contains(name) && !value.matches("(?i)true|false")) {
      diagnostics.error(place, name + " is neither true nor false. Write one of those. [GEN832]");
    }
    return value;
  }

  private String applications(String place, String name, String typed) {
    if (asTyped) {
      return typed.strip();
    }
    Matcher scalar = REMARKED_SCALAR.matcher(typed.strip());
    String value = scalar.lookingAt() ? scalar.group(1) : typed.strip();
    if (DOUBTFUL_NAME.matcher(name).find()) {
      diagnostics.error(
          place,
          "has more than a name before its equals sign. Write name=value, or pass --as-typed if all that is the name. [GEN832]");
    } else if (DOUBTFUL_VALUE.matcher(value).find()) {
      diagnostics.error(
          place,
          name
              + " has quotes, a comment or an invisible character around its value. Remove that, or pass --as-typed if it is part of the value. [GEN832]");
    }
    return value;
  }

  private static String stripped(String text) {
    return text.replaceAll(BLANK, " ").strip();
  }
}
