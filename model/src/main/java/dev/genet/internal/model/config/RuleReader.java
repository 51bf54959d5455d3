package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Turns the XML of a configuration into rules. It knows no rule's meaning. */
final class RuleReader extends DefaultHandler {
  private static final String ROOT = "Enclave";
  private static final String NO_DOCTYPE = "http://apache.org/xml/features/disallow-doctype-decl";

  private static final List<Slip> SLIPS =
      List.of(
          new Slip(
              "=\\s*+[\\u2018-\\u201f]|=\\s*+\"[^\"=]*[\\u201c\\u201d]",
              "It has curly quotes. Use straight ones."),
          new Slip(
              "<[^<>]*\\s\\w++\\s*+=\\s*+[^\"'\\s]",
              "An attribute's value has no quotes. Add them."),
          new Slip("&(?!(amp|lt|gt|quot|apos|#\\w+);)", "Write & as &amp;."),
          new Slip("<(cl)?init>", "Write < in a name as &lt;."),
          new Slip("^\\s*+(#|//)", "Write a comment as <!-- text -->."));

  private record Slip(Pattern sign, String advice) {
    Slip(String sign, String advice) {
      this(Pattern.compile(sign), advice);
    }
  }

  private final Path file;
  private final Diagnostics diagnostics;
  private final List<Rule> rules = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private @Nullable Locator locator;
  private @Nullable Rule open;
  private int depth;

  private RuleReader(Path file, Diagnostics diagnostics) {
    this.file = file;
    this.diagnostics = diagnostics;
  }

  /** Throws if the XML is so broken that the rules after the fault are unknown. */
  static List<Rule> read(String text, Path file, Diagnostics diagnostics) {
    RuleReader reader = new RuleReader(file, diagnostics);
    String xml = XmlText.forParser(text, file);
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
      factory.setFeature(NO_DOCTYPE, true);
      factory.newSAXParser().parse(new InputSource(new StringReader(xml)), reader);
    } catch (SAXParseException e) {
      int line = Math.max(1, e.getLineNumber());
      diagnostics.error(
          file + ":" + line,
          explain(
              String.valueOf(e.getMessage()), xml.lines().skip(line - 1).findFirst().orElse("")));
      diagnostics.failIfAnyError();
    } catch (IOException | SAXException | ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
    return reader.rules;
  }

  /** The parser says what it expected. For the usual slips, the line shows what was meant. */
  private static String explain(String problem, String line) {
    if (problem.contains(NO_DOCTYPE)) {
      return "A DOCTYPE is not allowed, nor are entities. Remove it. [GEN101]";
    }
    return "This is not well-formed XML: "
        + SLIPS.stream()
            .filter(slip -> slip.sign().matcher(line).find())
            .map(Slip::advice)
            .findFirst()
            .orElse(problem + " Write one <" + ROOT + ">, and close each tag and comment.")
        + " [GEN101]";
  }

  @Override
  public void setDocumentLocator(Locator documentLocator) {
    locator = documentLocator;
  }

  @Override
  public void startElement(String namespace, String name, String prefixed, Attributes attributes) {
    Map<String, String> values = new LinkedHashMap<>();
    for (int i = 0; i < attributes.getLength(); i++) {
      if (!attributes.getURI(i).equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI)) {
        values.put(attributes.getQName(i), trim(attributes.getValue(i)));
      }
    }
    if (depth == 0 && !name.equals(ROOT)) {
      diagnostics.error(place(), "The root is <" + name + ">. It must be <" + ROOT + ">. [GEN101]");
    } else if (depth == 0 && !values.isEmpty()) {
      diagnostics.error(
          place(), "<" + ROOT + "> takes no attributes. Remove " + values.keySet() + ". [GEN101]");
    } else if (depth == 1) {
      open = new Rule(name, "", values, place());
      text.setLength(0);
    } else if (depth == 2) {
      diagnostics.error(
          place(), "<" + name + "> is inside a rule. Move it to <" + ROOT + ">. [GEN101]");
    }
    depth++;
  }

  @Override
  public void characters(char[] chars, int start, int length) {
    String piece = new String(chars, start, length);
    if (depth == 2) {
      text.append(piece);
    } else if (depth == 1 && !trim(piece).isEmpty()) {
      diagnostics.error(
          place(),
          "\"" + trim(piece) + "\" is outside any rule. Put it in one, or in a comment. [GEN101]");
    }
  }

  @Override
  public void endElement(String namespace, String name, String prefixed) {
    if (--depth == 1 && open != null) {
      rules.add(new Rule(open.name(), trim(text.toString()), open.attributes(), open.place()));
    }
  }

  private String place() {
    return file + ":" + Objects.requireNonNull(locator).getLineNumber();
  }

  private static String trim(String padded) {
    return XmlText.withPlainSpaces(padded).strip();
  }
}
