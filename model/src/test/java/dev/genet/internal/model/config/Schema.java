package dev.genet.internal.model.config;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Writes docs/genet.xsd from the declarations of {@link RuleKind}. */
final class Schema {
  private Schema() {}

  static String text() {
    String rules = Stream.of(RuleKind.values()).map(Schema::element).collect(joining());
    String named = Stream.of(RuleKind.values()).map(Schema::typeOfText).collect(joining());
    String root = tag("choice maxOccurs=\"unbounded\"", rules);
    return """
        <?xml version="1.0" encoding="UTF-8"?>
        <!-- For editors. The build checks more than this does, and does not read it. -->
        <!-- Written from RuleKind.java by SchemaTest. -->
        """
        + tag(
            "schema xmlns:xs=\"http://www.w3.org/2001/XMLSchema\"",
            tag("element name=\"Enclave\"", tag("complexType", root))
                + named
                + type("text", tag("minLength value=\"1\"", ""))
                + type("size", pattern("\\d+ ?([kKmMgG]([iI]?[bB])?|[bB])?"))
                + type("percentage", pattern("(100|\\d{1,2}) ?%?")));
  }

  private static String element(RuleKind kind) {
    String name = "element name=\"" + kind.element + "\"";
    String description = description(kind.description);
    String base = kind.text instanceof Values.Choice ? kind.element : "text";
    if (kind.attributes.isEmpty()) {
      return tag(name + " type=\"" + base + "\"", description);
    }
    String attributes = kind.attributes.stream().map(Schema::attribute).collect(joining());
    String content =
        kind.text == Values.Simple.NOTHING
            ? attributes
            : tag("simpleContent", tag("extension base=\"" + base + "\"", attributes));
    return tag(name, description + tag("complexType", content));
  }

  /** An extension needs a base that has a name. */
  private static String typeOfText(RuleKind kind) {
    return kind.text instanceof Values.Choice choice ? type(kind.element, words(choice)) : "";
  }

  private static String attribute(Attribute attribute) {
    String head =
        "attribute name=\""
            + attribute.name()
            + (attribute.required() ? "\" use=\"required" : "")
            + (attribute.usual() == null ? "" : "\" default=\"" + attribute.usual())
            + "\"";
    String description = description(attribute.description());
    Values values = attribute.values();
    if (values instanceof Values.Choice choice) {
      return tag(head, description + tag("simpleType", restriction("token", words(choice))));
    } else if (values instanceof Values.Range range && range.unit() == Values.Unit.COUNT) {
      String bounds =
          tag("minInclusive value=\"" + range.least() + "\"", "")
              + tag("maxInclusive value=\"" + range.most() + "\"", "");
      return tag(head, description + tag("simpleType", restriction("integer", bounds)));
    } else if (values instanceof Values.Range range) {
      String type = range.unit() == Values.Unit.BYTES ? "size" : "percentage";
      return tag(head + " type=\"" + type + "\"", description);
    }
    return tag(
        head + " type=\"" + (values == Values.Simple.FLAG ? "xs:boolean" : "text") + "\"",
        description);
  }

  private static String words(Values.Choice choice) {
    return choice.words().stream()
        .map(word -> tag("enumeration value=\"" + word + "\"", ""))
        .collect(joining());
  }

  private static String type(String name, String facets) {
    return tag("simpleType name=\"" + name + "\"", restriction("token", facets));
  }

  private static String restriction(String base, String facets) {
    return tag("restriction base=\"xs:" + base + "\"", facets);
  }

  private static String pattern(String expression) {
    return tag("pattern value=\"" + expression + "\"", "");
  }

  private static String description(String text) {
    return "<xs:annotation><xs:documentation>%s</xs:documentation></xs:annotation>\n"
        .formatted(StringEscapeUtils.escapeXml10(text).replace("&apos;", "'"));
  }

  private static String tag(String head, String content) {
    return content.isEmpty()
        ? "<xs:" + head + "/>\n"
        : "<xs:" + head + ">\n" + content.indent(2) + "</xs:" + head.split(" ", 2)[0] + ">\n";
  }
}
