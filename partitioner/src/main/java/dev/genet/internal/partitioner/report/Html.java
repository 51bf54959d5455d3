package dev.genet.internal.partitioner.report;

import com.google.common.base.Strings;
import com.google.common.html.HtmlEscapers;

/**
 * A page under construction. Markup comes only from constant templates, and all else stays text.
 */
final class Html {
  private final StringBuilder page = new StringBuilder();

  /** Each {@code {}} of the template takes the next value, escaped. */
  Html add(String template, Object... values) {
    int from = 0;
    for (Object value : values) {
      int hole = template.indexOf("{}", from);
      page.append(template.substring(from, hole));
      page.append(HtmlEscapers.htmlEscaper().escape(value.toString()));
      from = hole + 2;
    }
    page.append(template.substring(from));
    return this;
  }

  /** For the script to read. JSON has a {@code <} only in a string, so none can end the element. */
  Html addData(String id, String json) {
    return add("<script type=application/json id={}>", id)
        .addVerbatim(json.replace("<", "\\u003c"))
        .add("</script>\n");
  }

  /** For Genet's own style and script. */
  Html addVerbatim(String trusted) {
    page.append(trusted);
    return this;
  }

  /** With commas between thousands. A page has too many for {@code String.format}. */
  static String number(int count) {
    return count < 1000
        ? Integer.toString(count)
        : number(count / 1000) + "," + Strings.padStart(Integer.toString(count % 1000), 3, '0');
  }

  @Override
  public String toString() {
    return page.toString();
  }
}
