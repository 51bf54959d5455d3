package dev.genet.internal.model.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xml.sax.SAXException;

class SchemaTest {
  @Test
  void theManualHasTheCurrentSchema() throws IOException {
    Files.writeString(Path.of("target/genet.xsd"), Schema.text());
    assertThat(Files.readString(Path.of("../docs/genet.xsd")))
        .withFailMessage("docs/genet.xsd is stale. Run: cp model/target/genet.xsd docs/genet.xsd")
        .isEqualToNormalizingNewlines(Schema.text());
  }

  @Test
  void acceptsTheSamples() throws IOException {
    List<Path> files;
    try (Stream<Path> samples = Files.list(Path.of("../samples"))) {
      files =
          samples
              .map(sample -> sample.resolve("src/main/genet/genet.xml"))
              .filter(Files::exists)
              .toList();
    }
    assertThat(files).isNotEmpty().allSatisfy(file -> validate(Files.readString(file)));
  }

  @Test
  void acceptsWhatTheReaderAccepts() {
    assertThatCode(() -> validate(ConfigurationReaderTest.EVERY_RULE)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<EntryClas>a</EntryClas>",
        "<Setting/>",
        "<Jvm heep='1g'/>",
        "<Jvm heap='much'/>",
        "<Jvm threads='4097'/>",
        "<Jvm compiler='c3'>trimmed</Jvm>",
        "<Taint>on</Taint>",
        "<Taint nameSources='yes'>off</Taint>",
        "<Limits>1</Limits>",
        "<Mount>data</Mount>"
      })
  void refusesWhatTheReaderRefuses(String rule) {
    assertThatThrownBy(() -> validate("<Enclave>" + rule + "</Enclave>"))
        .isInstanceOf(SAXException.class)
        .hasMessageStartingWith("cvc-");
    assertThat(ConfigurationReaderTest.errorsOf(rule)).startsWith("genet.xml:2: ");
  }

  private static void validate(String xml) throws SAXException, IOException {
    SchemaFactory.newDefaultInstance()
        .newSchema(new StreamSource(new StringReader(Schema.text())))
        .newValidator()
        .validate(new StreamSource(new StringReader(xml)));
  }
}
