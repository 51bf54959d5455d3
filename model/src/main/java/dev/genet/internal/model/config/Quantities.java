package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** Reads a rule's numbers and switches. One that is missing or unusable has its usual value. */
record Quantities(Rule rule, Diagnostics diagnostics) {
  static final long KB = 1 << 10;
  static final long MB = 1 << 20;
  static final long GB = 1 << 30;

  private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,12})\\s*(?:([kmg])(?:i?b)?|b)?");
  private static final Pattern COUNT = Pattern.compile("(\\d{1,12})");
  private static final Pattern PERCENTAGE = Pattern.compile("(\\d{1,12})\\s*%?");

  boolean flag(String attribute) {
    String text = rule.valueOf(attribute);
    if (!text.matches("(?i)true|false")) {
      diagnostics.error(
          rule.place(),
          attribute + "=\"" + text + "\" is not usable. Write true or false. [GEN104]");
    }
    return Boolean.parseBoolean(text);
  }

  /** For an attribute that has no usual value, 0 stands for none. */
  long number(String name) {
    Attribute attribute = rule.kind().attribute(name);
    Values.Range range = (Values.Range) attribute.values();
    String text = rule.attributes().get(name);
    if (text != null) {
      double value = parse(text, range.unit());
      if (value >= (double) range.least() && value <= (double) range.most()) {
        return (long) value;
      }
      LongFunction<String> show =
          range.unit() == Values.Unit.BYTES ? FileUtils::byteCountToDisplaySize : Long::toString;
      diagnostics.error(
          rule.place(),
          "%s=\"%s\" is not usable. Give a whole number from %s to %s. [GEN104]"
              .formatted(name, text, show.apply(range.least()), show.apply(range.most())));
    }
    return attribute.usual() == null ? 0 : (long) parse(attribute.usual(), range.unit());
  }

  /** Negative for what is no such number. */
  private static double parse(String text, Values.Unit unit) {
    Pattern form =
        switch (unit) {
          case BYTES -> SIZE;
          case COUNT -> COUNT;
          case PERCENT -> PERCENTAGE;
        };
    Matcher parts = form.matcher(text);
    if (!parts.matches()) {
      return -1;
    }
    String prefix = unit == Values.Unit.BYTES ? parts.group(2) : null;
    int power = prefix == null ? 0 : 1 + "kmg".indexOf(prefix.toLowerCase(Locale.ROOT));
    return Long.parseLong(parts.group(1)) * Math.pow(KB, power);
  }
}
