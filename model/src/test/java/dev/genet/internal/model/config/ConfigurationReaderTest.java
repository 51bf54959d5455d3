package dev.genet.internal.model.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.wire.Backend;
import dev.genet.internal.wire.DefaultKind;
import dev.genet.kit.Project;
import dev.genet.kit.program.Programs;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** genet.xml as people write it. */
class ConfigurationReaderTest {
  /** Its library is model's own POM, since only the file's existence is checked here. */
  static final String EVERY_RULE =
      """
      <Enclave>
        <MainClass>p.Main</MainClass> <EntryClass>p.Vault</EntryClass> <Include>p.Other#spare</Include>
        <Exclude>p.Api</Exclude> <Include>charset:EUC-JP</Include> <Resource>**/*.ftl</Resource> <Setting>a</Setting>
        <Log level="debug">a.b</Log> <Metadata>src</Metadata> <NativeLibrary>pom.xml</NativeLibrary> <ShieldClass>p.Shield</ShieldClass>
        <Callback>p.Api</Callback> <SharedStatic>p.Other#shared</SharedStatic>
        <Separate>p.Vault#open</Separate> <Allow member="p.Vault#open" path="any.field[*]">int[]</Allow>
        <Owner>MCowBQYDK2VwAyEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=</Owner>
        <Shields withholdMessages="true"/> <Taint nameSources="true">implicit</Taint>
        <Secret>p.Vault#key</Secret> <Declassify>p.Vault#open</Declassify>
        <Backend insecurePartialJail="true">sgx</Backend> <Mount type="encrypted" key="k">vault</Mount>
        <Version product="3" security="2" oldest="1"/> <Limits bytes="1MB" objects="16"/>
        <Jvm heap="1g" threads="2" locale="de_CH" zone="+2" charset="latin1" compiler="c1" new="1m"
             middle="2m" threshold="10%" stack="8m">trimmed</Jvm>
      </Enclave>
      """;

  private static final Project PROJECT =
      Project.of(
              "package p; public class Main { static class Inner {} public static void main(String[] a) {} }",
              "package p; class Other { int spare; static int shared; }",
              "package p; interface Api {}",
              "package p; class Vault { byte[] key; int open(Api api, Object any) { return 0; } }",
              "package p; class Shield extends Vault {}")
          .file("pages/a/index.ftl", new byte[0]);
  private static final Program PROGRAM = Programs.of(PROJECT);

  @Test
  void everyRuleHasItsMeaning() {
    assertThat(RuleKind.values()).allMatch(kind -> EVERY_RULE.contains("<" + kind.element));
    Configuration read = read(EVERY_RULE);
    assertThat(read.mainClass()).hasToString("p.Main");
    assertThat(read.entryClasses()).hasToString("[p.Vault]");
    assertThat(read.included()).hasToString("[p.Other#spare]");
    assertThat(read.includedNames()).hasToString("[charset:EUC-JP]");
    assertThat(read.excluded()).hasToString("{p.Api=p.Api}");
    assertThat(read.resources()).containsExactly("pages/a/index.ftl");
    assertThat(read.metadataFolders()).hasToString("[src]");
    assertThat(read.settings()).containsExactly("a");
    assertThat(read.nativeLibraries()).containsOnlyKeys("pom.xml");
    assertThat(List.of(read.byteLimit(), read.objectLimit())).containsExactly(1 << 20, 16);

    BoundaryRules boundary = read.boundary();
    assertThat(boundary.shields()).hasToString("{p.Vault=p.Shield}");
    assertThat(boundary.callbacks().everywhere()).hasToString("[p.Api]");
    assertThat(boundary.sharedStatics()).hasToString("[p.Other#shared]");
    assertThat(boundary.separate()).containsExactly("p.Vault#open");
    assertThat(boundary.allows())
        .map(allow -> allow.path() + " " + allow.type())
        .containsExactly("any.field[*] [I");
    assertThat(boundary.owner()).startsWith("MCow");
    assertThat(boundary.withholdMessages()).isTrue();

    assertThat(read.taint())
        .isEqualTo(
            new TaintRules(
                TaintRules.Mode.IMPLICIT,
                true,
                PROGRAM.get("p/Vault").membersNamed("key"),
                false,
                List.of(PROGRAM.get("p/Vault").declared("open(Lp/Api;Ljava/lang/Object;)I"))));
    Mount vault = new Mount(Mount.Type.ENCRYPTED, Path.of("vault"), false, "k", null, null);
    assertThat(read.confinement())
        .isEqualTo(new Confinement(Backend.SGX, true, 3, 2, 1, List.of(vault)));
    assertThat(read.jvm())
        .isEqualTo(
            new Jvm(
                1 << 30,
                2,
                8 << 20,
                new Defaults(
                    Locale.forLanguageTag("de-CH"),
                    "GMT+02:00",
                    "ISO-8859-1",
                    false,
                    List.of(DefaultKind.ASSERTIONS)),
                new Jvm.Trimmed(Jvm.Compiler.C1, 1 << 20, 2 << 20, 10)));
  }

  @Test
  void whatIsLeftOutHasTheManualsDefault() {
    Configuration read = read(withRule(""));
    assertThat(read.jvm())
        .isEqualTo(new Jvm(512 << 20, 1024, 0, new Defaults(Locale.ENGLISH, "UTC", "UTF-8"), null));
    assertThat(List.of(read.byteLimit(), read.objectLimit()))
        .containsExactly(128 << 20, 10_000_000);
    assertThat(read.confinement())
        .isEqualTo(new Confinement(Backend.PROCESS, false, 0, 0, 0, List.of()));
    assertThat(read.taint().isOn()).isFalse();
    assertThat(read(withRule("<Jvm>trimmed</Jvm>")).jvm().trimmed())
        .isEqualTo(new Jvm.Trimmed(Jvm.Compiler.C2, 0, 0, 50));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void everyWayOfSavingItGivesTheSameConfiguration(String charset) throws IOException {
    String clean =
        "<Enclave><MainClass>p.Main</MainClass><EntryClass>p.Main$Inner</EntryClass><Include>p.Other#spare</Include>"
            + "<Setting>a</Setting><Setting>b</Setting><Jvm heap='64m'>stock</Jvm><Limits bytes='1048576'/>"
            + "<Mount type='plain'>data</Mount><Mount type='encrypted'>vault</Mount><Version security='1'/></Enclave>";
    String untidy =
        """
        \ufeff<?xml version="1.0"?>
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
    assertThat(readSaved(untidy.getBytes(Charset.forName(charset))))
        .usingRecursiveComparison()
        .ignoringFields("frameworks")
        .withEqualsForFieldsMatchingRegexes(Object::equals, "\\w+")
        .isEqualTo(read(clean));
  }

  @Test
  void oneRunReportsEveryErrorWithItsLine() {
    assertThatThrownBy(
            () ->
                read(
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
                    """))
        .hasMessageContainingAll(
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
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<!DOCTYPE Enclave [<!ENTITY e SYSTEM 'entity.txt'>]><Enclave>&e;</Enclave>|A DOCTYPE is not allowed",
        "<Enclave><EntryClass>p.Other</Enclave>|genet.xml:1: This is not well-formed XML",
        "''|genet.xml:1: This is not well-formed XML",
        "<?xml version='1.0' encoding='none'?><Enclave/>|genet.xml: declares an unknown encoding",
        "<Config><EntryClass>p.Other</EntryClass></Config>|It must be <Enclave>",
        "<Enclave/>|There is no <EntryClass>",
        "<Enclave>p.Other</Enclave>|outside any rule"
      })
  void refusesWhatIsNoConfiguration(String xml, String message) {
    assertThatThrownBy(() -> readSaved(xml.getBytes(UTF_8)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<Unheard/>|The rules are Allow, Backend, Callback, Declassify, EntryClass, Exclude, Include, Jvm, Limits,"
            + " Log, MainClass, Metadata, Mount, NativeLibrary, Owner, Resource, Secret, Separate, Setting, SharedStatic,"
            + " ShieldClass, Shields, Taint, Version.",
        "<Setting value='1'>a</Setting>|<Setting> has no attribute value in this release. Remove it.",
        "<Backend>gramine</Backend>|gramine-direct",
        "<Version security='65536'/>|up to 65535",
        "<Version security='1' oldest='2'/>|at most its security version, 1",
        "<Limits bytes='2GB'/>|Give a whole number from 1 KB to 1 GB.",
        "<Limits objects='-1'/>|Give a whole number from 16 to 250000000.",
        "<Jvm threshold='101%'>trimmed</Jvm>|Give a whole number from 0 to 100.",
        "<Jvm new='1m'/>|new is for <Jvm>trimmed</Jvm>",
        "<Jvm charset='UTF-9'/>|There is no charset UTF-9. Did you mean",
        "<Jvm zone='Mars'/>|Give a name such as UTC.",
        "<Mount type='plain'>../data</Mount>|Give its absolute path",
        "<Mount type='plain'>~/data</Mount>|Write it out in full",
        "<Mount type='plain'>/proc</Mount>|Mount a folder of data",
        "<Mount type='trusted'>absent</Mount>|where the build finds the trusted files",
        "<Mount type='plain' key='k'>a</Mount>|only for a mount of the type encrypted",
        "<Mount type='encrypted' key='k'>a</Mount>|Nothing provides the key k",
        "<Mount type='plain'>a/</Mount><Mount type='encrypted'>./a/b</Mount>|a/b overlaps a",
        "<Mount type='encrypted' formerKey='k'>a</Mount>|A mount moves to the key",
        "<Mount type='encrypted' key='k' formerKey='k'>a</Mount>|A mount moves to the key",
        "<Mount type='encrypted' key='k' formerKey='j' formerlySealed='true'>a</Mount>|A mount moves to the key",
        "<Log>a.b</Log>|Write it as <Log level=",
        "<Log level='debug'>a.*.b</Log>|with one logger's name",
        "<Log level='debug'>a.*</Log><Log level='off'>a</Log>|Another <Log> gives",
        "<ShieldClass>p.Other</ShieldClass>|p.Other cannot be a shield",
        "<Callback>java.lang.String</Callback>|no stub can extend it",
        "<Callback path='arg0'>java.lang.Runnable</Callback>|Write it as <Callback member=",
        "<SharedStatic>p.Other#spare</SharedStatic>|cannot be shared",
        "<Allow member='p.Vault#open' path='a..b'>p.Other</Allow>|a..b is not a path",
        "<Secret>p.Vault#key</Secret>|does nothing while taint tracking is off"
      })
  void refusesARuleWithItsRemedy(String rule, String message) {
    assertThat(errorsOf(rule)).startsWith("genet.xml:2: ").contains(message);
  }

  static String errorsOf(String rule) {
    return catchThrowableOfType(BadInputException.class, () -> read(withRule(rule))).getMessage();
  }

  private static String withRule(String rule) {
    return "<Enclave><EntryClass>p.Vault</EntryClass>\n" + rule + "</Enclave>";
  }

  @ParameterizedTest
  @CsvSource({
    "p.Vault#key, has no bytecode",
    "p.V*, which an entry class or a shield needs",
    "p.Other, which an <Include> names"
  })
  void excludeRefusesWhatCannotGo(String subject, String why) {
    String xml =
        "<Enclave><EntryClass>p.Vault</EntryClass><Include>p.Other</Include><Exclude>%s</Exclude></Enclave>";
    assertThatThrownBy(() -> read(xml.formatted(subject))).hasMessageContainingAll(why, "[GEN119]");
  }

  private static Configuration read(String xml) {
    Diagnostics diagnostics = new Diagnostics();
    return resolve(ConfigurationFile.parse(xml, Path.of("genet.xml"), diagnostics), diagnostics);
  }

  private static Configuration readSaved(byte[] xml) throws IOException {
    Diagnostics diagnostics = new Diagnostics();
    Path file = Files.write(PROJECT.configure(), xml);
    return resolve(ConfigurationFile.read(file, diagnostics), diagnostics);
  }

  private static Configuration resolve(ConfigurationFile file, Diagnostics diagnostics) {
    return Application.of(file, PROGRAM, diagnostics).configuration();
  }
}
