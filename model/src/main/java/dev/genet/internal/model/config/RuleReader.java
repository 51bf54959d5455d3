package dev.genet.internal.model.config;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Turns the XML of a configuration into rules. It knows no rule's meaning. */
final class RuleReader extends DefaultHandler {
  private static final String ROOT = "Enclave";
  private static final long LARGEST_FILE = 4 << 20;
  private static final String NO_DOCTYPE = "http://apache.org/xml/features/disallow-doctype-decl";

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
  static List<Rule> read(Path file, Diagnostics diagnostics) {
    RuleReader reader = new RuleReader(file, diagnostics);
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes((int) LARGEST_FILE + 1);
      if (bytes.length > LARGEST_FILE) {
        throw new BadInputException(file, "is larger than 4 MB. Use package patterns in Include.");
      }
      SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
      factory.setFeature(NO_DOCTYPE, true);
      factory.newSAXParser().parse(new ByteArrayInputStream(bytes), reader);
    } catch (SAXParseException e) {
      String problem = String.valueOf(e.getMessage());
      diagnostics.error(
          file + ":" + Math.max(1, e.getLineNumber()),
          problem.contains(NO_DOCTYPE)
              ? "A DOCTYPE is not allowed, nor are entities. Remove it."
              : "This is not well-formed XML: " + problem);
      diagnostics.failIfAnyError();
    } catch (IOException e) {
      throw TextFiles.unreadable(file, e);
    } catch (SAXException | ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
    return reader.rules;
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
      diagnostics.error(place(), "The root is <" + name + ">. It must be <" + ROOT + ">.");
    } else if (depth == 0 && !values.isEmpty()) {
      diagnostics.error(
          place(), "<" + ROOT + "> takes no attributes. Remove " + values.keySet() + ".");
    } else if (depth == 1) {
      open = new Rule(name, "", values, place());
      text.setLength(0);
    } else if (depth == 2) {
      diagnostics.error(place(), "<" + name + "> is inside a rule. Move it to <" + ROOT + ">.");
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
          place(), "\"" + trim(piece) + "\" is outside any rule. Put it in one, or in a comment.");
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

  /** Text pasted from a web page is padded with no-break and zero-width spaces. */
  private static String trim(String padded) {
    return padded.replaceAll("[\\p{Z}\\u200b\\ufeff]", " ").strip();
  }
}
