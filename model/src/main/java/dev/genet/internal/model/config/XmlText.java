package dev.genet.internal.model.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a configuration's text for the parser, without the parts that say nothing about the enclave
 * and that XML is strict about all the same. Each line keeps its number.
 */
final class XmlText {
  private static final int LARGEST_FILE = 4 << 20;

  /** What is left open runs to the end, so that the search takes linear time. */
  private static final Pattern MARKUP =
      Pattern.compile("(?s)<!\\[CDATA\\[.*?(?:]]>|\\z)|<!--.*?(?:-->|\\z)|<\\?(?i:xml)\\s[^<>]*+>");

  private static final Pattern ENCODING = Pattern.compile("encoding\\s*=\\s*[\"']([^\"']*)");
  private static final Pattern UNDECODED = Pattern.compile("[\\ufffd\\x00]");

  private XmlText() {}

  static String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST_FILE + 1);
      if (bytes.length > LARGEST_FILE) {
        throw new BadInputException(
            file, "is larger than 4 MB. Use package patterns in Include. [GEN102]");
      }
      return TextFiles.decode(bytes, declaredIn(file, bytes));
    } catch (IOException e) {
      throw TextFiles.unreadable(file, e);
    }
  }

  static String forParser(String written, Path file) {
    String text = MARKUP.matcher(withPlainSpaces(written)).replaceAll(XmlText::emptied);
    Matcher undecoded = UNDECODED.matcher(text);
    if (undecoded.find()) {
      throw new BadInputException(
          file + ":" + text.substring(0, undecoded.end()).lines().count(),
          "This line has a character in another encoding. Save the file as UTF-8. [GEN103]");
    }
    return text;
  }

  /** Text pasted from a web page is padded with no-break and zero-width spaces. */
  static String withPlainSpaces(String text) {
    return text.replaceAll("[\\p{Z}\\u200b\\ufeff]", " ");
  }

  private static Charset declaredIn(Path file, byte[] bytes) {
    Matcher encoding =
        ENCODING.matcher(
            MARKUP
                .matcher(new String(bytes, ISO_8859_1))
                .results()
                .map(MatchResult::group)
                .filter(markup -> markup.startsWith("<?"))
                .findFirst()
                .orElse(""));
    // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
    if (!encoding.find() || encoding.group(1).toUpperCase(Locale.ROOT).startsWith("UTF")) {
      return UTF_8;
    }
    try {
      return Charset.forName(encoding.group(1));
    } catch (IllegalArgumentException unknown) {
      throw new BadInputException(
          file, "declares an unknown encoding. Save the file as UTF-8, and declare that. [GEN103]");
    }
  }

  /** Turns the declaration or a comment into a comment that has only its line breaks. */
  private static String emptied(MatchResult found) {
    String markup = found.group();
    return markup.startsWith("<![")
        ? Matcher.quoteReplacement(markup)
        : "<!--"
            + markup.replaceAll("[^\r\n]+", " ")
            + (markup.startsWith("<?") || markup.endsWith("-->") ? "-->" : "");
  }
}
