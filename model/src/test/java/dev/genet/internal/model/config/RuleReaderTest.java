package dev.genet.internal.model.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostics;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the tables, a tilde is a line break. */
class RuleReaderTest {
  @TempDir Path folder;

  private List<Rule> read(String xml, String charset) throws IOException {
    Path file = folder.resolve("genet.xml");
    Files.write(file, xml.replace("~", "\r\n").getBytes(Charset.forName(charset)));
    Diagnostics diagnostics = new Diagnostics();
    List<Rule> rules = ConfigurationFile.read(file, diagnostics).rules;
    diagnostics.failIfAnyError();
    return rules;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "~  <?xml version='1.0'?>~ | UTF-8 | café",
        "<!-- genet.xml -->~<?xml version='1.0'~encoding='UTF-8'?> | UTF-8 | café",
        "\u00a0~\u200b<?XML version='1.0'?>~ | UTF-8 | café",
        "<!-- Zoë’s -->~~ | windows-1252 | data",
        "<?xml version='1.0' encoding='UTF-8'?>~<!-- Zoë’s~--> | windows-1252 | data",
        "~<?xml version='1.0' encoding='windows-1252'?>~ | windows-1252 | café€",
        "\ufeff<?xml version='1.0' encoding='ISO-8859-1'?>~~ | UTF-8 | café",
        "\ufeff<?xml version='1.0' encoding='UTF-8'?>~~ | UTF-16LE | café",
        "<?xml version='1.0' encoding='utf-16'?>~~ | UTF-8 | café",
        "<!-- <?xml version='1.0' encoding='none'?> -->~~ | UTF-8 | café",
        "<!-- genet partition --output out --->~~ | UTF-8 | café",
        "`<!--\r-->\n` | UTF-8 | café"
      })
  void givesTheSameRuleOnTheSameLineHoweverItWasSaved(String head, String charset, String text)
      throws IOException {
    String body = "<Enclave><Mount\u00a0type='plain'>" + text + "</Mount></Enclave>~";
    assertThat(
            read(
                head + body.replace('\u00a0', charset.startsWith("UTF") ? '\u00a0' : ' '), charset))
        .containsExactly(
            new Rule("Mount", text, Map.of("type", "plain"), folder.resolve("genet.xml") + ":3"));
  }

  @Test
  void literalTextIsNoComment() throws IOException {
    assertThat(
            read("<Enclave><Mount>a<!-- b --><![CDATA[<!-- $1 -->]]></Mount></Enclave>", "UTF-8"))
        .extracting(Rule::text)
        .containsExactly("a<!-- $1 -->");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "<Mount>café</Mount> | windows-1252 | Save the file as UTF-8",
        "<Jvm heap=“1g”/> | UTF-8 | curly quotes",
        "<Jvm heap=1g/> | UTF-8 | has no quotes",
        "<Mount>R&D</Mount> | UTF-8 | &amp;",
        "<Include>A#<init></Include> | UTF-8 | &lt;",
        "<Owner>AA=</Owne> | UTF-8 | close each tag",
        "<!-- open | UTF-8 | close each tag and comment"
      })
  void namesTheLineAndTheCauseOfWhatCannotBeRead(String line, String charset, String advice) {
    assertThatThrownBy(() -> read("<Enclave>~" + line + "</Enclave>", charset))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("genet.xml:2", advice);
  }
}
