package dev.genet.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.SAXException;

/** genet.xml as people write it. */
class ConfigurationIT {
  private static final String CLEAN =
      "<Enclave><MainClass>p.Main</MainClass><EntryClass>p.Main$Inner</EntryClass><Include>p.Other#spare</Include>"
          + "<Setting>a</Setting><Setting>b</Setting><Jvm heap='64m'>stock</Jvm><Limits bytes='1048576'/>"
          + "<Mount type='plain'>data</Mount><Mount type='encrypted'>vault</Mount><Version security='1'/></Enclave>";

  @TempDir Path folder;
  App app;

  @BeforeEach
  void compile() throws IOException {
    app =
        App.compile(
            folder,
            "package p; public class Main { static class Inner {} public static void main(String[] a) { new Inner(); } }",
            "package p; class Other { int spare; }",
            "package p; interface Api {}");
  }

  @Test
  void everyWayOfSavingItGivesTheSameEnclave() throws IOException {
    String untidy =
        """
        <?xml version="1.0"?>
        <!-- é -->
        <Enclave xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="genet.xsd">
          <Limits bytes=" 1 MB "/> <Jvm heap="64MiB"/> <Taint>off</Taint> <Backend>process</Backend>
          <Mount type=" Encrypted ">./vault/</Mount> <Mount type="plain" readOnly="false"> data </Mount>
          <Version product="0" security="01" oldest="0"/>
          <Setting>b</Setting> <Setting>a</Setting> <Setting>b</Setting>
          <Include><![CDATA[p.Other#spare]]></Include>
          <EntryClass>
             p.Main.Inner <!-- nested -->
          </EntryClass>
          <MainClass>\u00a0p.Main\t</MainClass>
        </Enclave>
        """
            .replace("\n", "\r\n");
    String expected = digestsOf(CLEAN.getBytes(UTF_8));
    for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
      assertThat(digestsOf(("\ufeff" + untidy).getBytes(charset)))
          .as(charset.name())
          .isEqualTo(expected);
    }
  }

  @Test
  void oneRunReportsEveryErrorWithItsLine() throws IOException {
    Files.writeString(
        app.config,
        """
        <Enclave>
          <EntryClas>p.Main</EntryClas>
          <EntryClass>p.Othr</EntryClass>
          <EntryClass>p.Api</EntryClass>
          <Include>p.Other#spar</Include>
          <Include>q.*</Include>
          <Resource>*.txt</Resource>
          <Taint>explict</Taint>
          <Mount>data</Mount>
          <Jvm heep="1g" threads="0"/>
          <MainClass>p.Other</MainClass>
          <MainClass>p.Main</MainClass>
          <NativeLibrary>libnone.so</NativeLibrary>
          <Setting/>
        </Enclave>
        """);
    assertThat(app.tryPartition().refused())
        .contains(
            "genet.xml:2: There is no rule <EntryClas>. Did you mean EntryClass?",
            "genet.xml:3: There is no class p.Othr on the class path. Did you mean p.Other?",
            "genet.xml:4: p.Api cannot be an entry class",
            "genet.xml:5: p.Other has no member spar. Did you mean spare?",
            "genet.xml:6: No class on the class path matches q.*.",
            "genet.xml:7: No resource",
            "genet.xml:8: <Taint> cannot be \"explict\". Did you mean explicit?",
            "genet.xml:9: <Mount> needs a type",
            "genet.xml:10: <Jvm> has no attribute heep in this release. Did you mean heap?",
            "genet.xml:10: threads=\"0\" is not usable",
            "genet.xml:11: p.Other has no main",
            "genet.xml:12: <MainClass> is already given",
            "genet.xml:13: There is no file",
            "genet.xml:14: <Setting> is empty");
    assertThat(app.output).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<!DOCTYPE Enclave [<!ENTITY e SYSTEM 'entity.txt'>]><Enclave>&e;</Enclave>|A DOCTYPE is not allowed",
        "<Enclave><EntryClass>p.Other</Enclave>|genet.xml:1: This is not well-formed XML",
        "''|genet.xml:1: This is not well-formed XML",
        "<?xml version='1.0' encoding='none'?><Enclave/>|genet.xml",
        "<Config><EntryClass>p.Other</EntryClass></Config>|It must be <Enclave>",
        "<Enclave/>|There is no <EntryClass>",
        "<Enclave><Backend>gramine</Backend></Enclave>|gramine-direct",
        "<Enclave><Version security='65536'/></Enclave>|up to 65535",
        "<Enclave><Version security='1' oldest='2'/></Enclave>|at most its security version, 1",
        "<Enclave><Mount type='plain'>../data</Mount></Enclave>|Give its absolute path",
        "<Enclave><Mount type='plain'>~/data</Mount></Enclave>|Write it out in full",
        "<Enclave><Mount type='plain'>/proc</Mount></Enclave>|Mount a folder of data",
        "<Enclave><Mount type='trusted'>absent</Mount></Enclave>|where the build finds the trusted files",
        "<Enclave><Mount type='plain' key='k'>a</Mount></Enclave>|only for a mount of the type encrypted",
        "<Enclave><Mount type='encrypted' key='k'>a</Mount></Enclave>|Nothing provides the key k",
        "<Enclave><Mount type='plain'>a/</Mount><Mount type='encrypted'>./a/b</Mount></Enclave>|a/b overlaps a",
        "<Enclave>p.Other</Enclave>|outside any rule"
      })
  void refusesWhatIsNoConfiguration(String xml, String message) throws IOException {
    Files.writeString(app.config, xml);
    assertThat(app.tryPartition().refused()).contains(message);
  }

  @Test
  void schemaAgreesWithTheBuild() throws Exception {
    Validator schema =
        SchemaFactory.newDefaultInstance()
            .newSchema(App.CHECKOUT.resolve("docs/genet.xsd").toFile())
            .newValidator();
    schema.validate(new StreamSource(new StringReader(CLEAN)));
    schema.validate(
        new StreamSource(App.CHECKOUT.resolve("samples/signer/src/main/genet/genet.xml").toFile()));
    assertThatThrownBy(
            () ->
                schema.validate(
                    new StreamSource(
                        new StringReader("<Enclave><EntryClas>a</EntryClas></Enclave>"))))
        .isInstanceOf(SAXException.class);

    Files.writeString(app.config, "<Enclave><Unheard/></Enclave>");
    List<String> inSchema =
        Pattern.compile("element name=\"(\\w+)\"")
            .matcher(Files.readString(App.CHECKOUT.resolve("docs/genet.xsd")))
            .results()
            .skip(1)
            .map(rule -> rule.group(1))
            .sorted()
            .toList();
    assertThat(app.tryPartition().refused())
        .contains("The rules are " + String.join(", ", inSchema) + ".");
  }

  private String digestsOf(byte[] configuration) throws IOException {
    Files.write(app.config, configuration);
    app.tryPartition().succeeded();
    return Files.readString(app.output.resolve("digests.txt"));
  }
}
