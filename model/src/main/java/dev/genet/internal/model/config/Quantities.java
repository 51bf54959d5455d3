package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** Reads a rule's numbers and switches. One that is missing or unusable gives the fallback. */
record Quantities(Rule rule, Diagnostics diagnostics) {
  static final long KB = 1 << 10;
  static final long MB = 1 << 20;
  static final long GB = 1 << 30;

  private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,12})\\s*(?:([kmg])(?:i?b)?|b)?");
  private static final Pattern COUNT = Pattern.compile("(\\d{1,12})");
  private static final Pattern PERCENTAGE = Pattern.compile("(\\d{1,12})\\s*%?");

  long size(String attribute, long fallback, long least, long most) {
    return read(attribute, SIZE, fallback, least, most, FileUtils::byteCountToDisplaySize);
  }

  int count(String attribute, int fallback, int least, int most) {
    return (int) read(attribute, COUNT, fallback, least, most, Long::toString);
  }

  int percentage(String attribute, int fallback) {
    return (int) read(attribute, PERCENTAGE, fallback, 0, 100, Long::toString);
  }

  boolean flag(String attribute) {
    String text = rule.attributes().getOrDefault(attribute, "false");
    if (!text.matches("(?i)true|false")) {
      diagnostics.error(
          rule.place(), attribute + "=\"" + text + "\" is not usable. Write true or false.");
    }
    return Boolean.parseBoolean(text);
  }

  private long read(
      String attribute,
      Pattern form,
      long fallback,
      long least,
      long most,
      LongFunction<String> show) {
    String text = rule.attributes().get(attribute);
    if (text == null) {
      return fallback;
    }
    Matcher parts = form.matcher(text);
    if (parts.matches()) {
      String unit = form == SIZE ? parts.group(2) : null;
      int power = unit == null ? 0 : 1 + "kmg".indexOf(unit.toLowerCase(Locale.ROOT));
      double value = Long.parseLong(parts.group(1)) * Math.pow(KB, power);
      if (value >= (double) least && value <= (double) most) {
        return (long) value;
      }
    }
    diagnostics.error(
        rule.place(),
        "%s=\"%s\" is not usable. Give a whole number from %s to %s."
            .formatted(attribute, text, show.apply(least), show.apply(most)));
    return fallback;
  }
}
