package dev.genet.internal.partitioner.report;

import java.util.Locale;
import org.apache.commons.text.StringEscapeUtils;

/**
 * A page under construction. Markup comes only from constant templates, and all else stays text.
 */
final class Html {
  private final StringBuilder page = new StringBuilder();

  /** Each {@code {}} of the template takes the next value, escaped. */
  Html add(String template, Object... values) {
    String[] markup = template.split("\\{}", -1);
    page.append(markup[0]);
    for (int i = 1; i < markup.length; i++) {
      page.append(StringEscapeUtils.escapeHtml4(values[i - 1].toString())).append(markup[i]);
    }
    return this;
  }

  /** For Genet's own style and script, and for JSON that has no {@code <} in it. */
  Html addVerbatim(String trusted) {
    page.append(trusted);
    return this;
  }

  static String number(int value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  @Override
  public String toString() {
    return page.toString();
  }
}
