package dev.genet.system.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.genet.Enclave;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Application;
import dev.genet.kit.harness.App;
import jakarta.servlet.http.HttpServlet;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.yaml.snakeyaml.Yaml;

/** The manual's Java compiles, and its XML is accepted by what would read it. */
class ManualSnippetsIT {
  private static final Path SCHEMA = App.CHECKOUT.resolve("docs/genet.xsd");
  private static final Pattern RULE = Pattern.compile("(?<!\\w)<([A-Z]\\w+)([^<>]*)>");
  private static final Pattern ENTRY_RULE = Pattern.compile("<EntryClass>.*</EntryClass>");
  private static final Pattern TYPE =
      Pattern.compile("(?m)^(\\w+ )*(class|interface|enum|record) ");

  /** What a snippet may leave out. */
  private static final String HEAD =
      """
      package com.acme;
      import static java.nio.charset.StandardCharsets.UTF_8;
      import dev.genet.*;
      import java.io.*;
      import java.nio.file.*;
      import java.util.*;
      import java.util.concurrent.*;
      import java.util.stream.*;
      """;

  /** The classes that pages name and do not show. */
  private static final List<String> UNSHOWN =
      List.of(
          "class Upload {}",
          "interface AccountRepository {}",
          "class Ledger { void post(Object entry) {} }",
          "class Metrics { static int calls; }",
          "class Inbox { void handle(Object request) {} }",
          "class Grep { Grep(String pattern) {} byte[] match(byte[] line) { return line; } }",
          "class SignServlet extends jakarta.servlet.http.HttpServlet {}",
          """
          class WordCount {
            static class Words extends org.apache.hadoop.mapreduce.Mapper<Object, Object, Object, Object> {}
            public static void main(String[] arguments) {}
          }
          """);

  private static final List<Path> classPath = new ArrayList<>();

  @BeforeAll
  static void compileWhatAllPagesShare(@TempDir Path folder) throws IOException {
    Stream.of(Mapper.class, HttpServlet.class).map(App::locationOf).forEach(classPath::add);
    Stream<String> unshown = UNSHOWN.stream().map(source -> HEAD + source);
    classPath.add(compile(folder, Stream.concat(unshown, javaOf(ManualPage.gettingStarted()))));
  }

  @Test
  void yamlIsWellFormed() {
    assertThat(ManualPage.all().stream().flatMap(page -> page.blocks("yaml").stream()))
        .isNotEmpty()
        .allSatisfy(
            block -> assertThat(new Yaml().<Map<String, Object>>load(block.text())).isNotEmpty());
  }

  static Stream<ManualPage> pagesWithSnippets() {
    return ManualPage.all().stream()
        .filter(page -> !page.blocks("java").isEmpty() || !page.blocks("xml").isEmpty());
  }

  @ParameterizedTest
  @MethodSource("pagesWithSnippets")
  void snippetsAreAccepted(ManualPage page, @TempDir Path folder) throws Exception {
    Path classes = compile(folder, javaOf(page));
    // The rules for a trusted mount and for metadata need their folders.
    Files.createDirectories(folder.resolve("src/main/model"));
    Files.createDirectories(folder.resolve("metadata"));
    String entries = "<EntryClass>com.acme.Vault</EntryClass>";
    for (ManualPage.Block block : page.blocks("xml")) {
      String xml = block.text();
      String named =
          ENTRY_RULE.matcher(xml).results().map(MatchResult::group).collect(Collectors.joining());
      entries = named.isEmpty() ? entries : named;
      // Loose rules go with the entry classes that the page named last.
      String rules =
          xml.contains("<Enclave")
              ? xml
              : "<Enclave>" + (named.isEmpty() ? entries : "") + xml + "</Enclave>";
      assertThatCode(
              () -> {
                if (RULE.matcher(xml).find()) {
                  readRules(Files.writeString(folder.resolve("genet.xml"), rules), classes);
                } else {
                  checkPartOfPom("<part>" + xml + "</part>");
                }
              })
          .as("in %s:%n%s", page, xml)
          .doesNotThrowAnyException();
    }
  }

  @Test
  void sentencesNameRulesAndAttributesThatExist() throws Exception {
    String schema = Files.readString(SCHEMA);
    List<String> rules = select(schema, "//*[local-name()='element']/@name");
    for (ManualPage page : ManualPage.all()) {
      for (MatchResult tag : RULE.matcher(String.join("\n", page.spans())).results().toList()) {
        assertThat(tag.group(1)).as("a rule in %s", page).isIn(rules);
        assertThat(tag.group(2).replaceAll("=\"[^\"]*\"|/$", "").strip().split("\\s+", -1))
            .filteredOn(name -> !name.isEmpty())
            .as("the attributes of %s in %s", tag.group(), page)
            .isSubsetOf(attributesOf(schema, tag.group(1)));
      }
    }
  }

  @Test
  void configurationListsEveryRule() throws Exception {
    String spans = String.join("\n", ManualPage.of("docs/configuration.md").spans());
    assertThat(RULE.matcher(spans).results().map(tag -> tag.group(1)))
        .containsAll(select(Files.readString(SCHEMA), "//*[local-name()='element']/@name"));
  }

  private static List<String> attributesOf(String schema, String rule) throws Exception {
    return select(schema, "//*[@name='" + rule + "']//*[local-name()='attribute']/@name");
  }

  /** Each block is a whole file, a class without its head, or statements. */
  private static Stream<String> javaOf(ManualPage page) {
    List<String> sources = new ArrayList<>();
    for (ManualPage.Block block : page.blocks("java")) {
      if (block.fileName().isPresent() || block.text().startsWith("package ")) {
        sources.add(block.text());
      } else if (TYPE.matcher(block.text()).find()) {
        sources.add(HEAD + block.text());
      } else {
        sources.add(
            "%sclass Block%d { void run() throws Exception {%n%s} }"
                .formatted(HEAD, sources.size(), block.text()));
      }
    }
    return sources.stream();
  }

  private static Path compile(Path folder, Stream<String> sources) throws IOException {
    Path classes = Files.createDirectories(folder.resolve("classes"));
    String path =
        Stream.concat(classPath.stream(), Stream.of(Enclave.class, Test.class).map(App::locationOf))
            .map(Path::toString)
            .collect(Collectors.joining(":"));
    String[] all = sources.toArray(String[]::new);
    return all.length == 0 ? classes : App.javac(classes, List.of("-cp", path), all);
  }

  private static void readRules(Path file, Path classes) throws Exception {
    Diagnostics diagnostics = new Diagnostics();
    List<Path> paths = Stream.concat(Stream.of(classes), classPath.stream()).toList();
    try (JdkImage jdk = new JdkImage(Path.of(System.getProperty("java.home")));
        Container runtime = ClassPath.openRuntime();
        ClassPath application = ClassPath.open(paths, jdk.target(), folder -> false, diagnostics)) {
      Application.read(file, new Program(application, jdk, runtime), diagnostics);
    }
    SchemaFactory.newDefaultInstance()
        .newSchema(SCHEMA.toFile())
        .newValidator()
        .validate(new StreamSource(file.toFile()));
  }

  /**
   * A goal or parameter is taken for Genet's, unless it stands in another plugin or a toolchain.
   */
  private static void checkPartOfPom(String xml) throws Exception {
    String plugin =
        Files.readString(
            App.CHECKOUT.resolve("tools/maven-plugin/target/classes/META-INF/maven/plugin.xml"));
    String ours = "[not(ancestor::plugin[artifactId!='genet-maven-plugin'] | ancestor::toolchain)]";
    assertThat(select(xml, "//goal" + ours)).isSubsetOf(select(plugin, "//mojo/goal"));
    NodeList parameters = nodes(xml, "//configuration" + ours + "/*");
    for (int i = 0; i < parameters.getLength(); i++) {
      assertThat(parameters.item(i).getNodeName()).isIn(select(plugin, "//parameter/name"));
    }
    assertThat(select(xml, "//*[groupId='dev.genet']/version[not(starts-with(., '$'))]"))
        .isSubsetOf(select(plugin, "/plugin/version"));
    List<String> modules = new ArrayList<>();
    for (String module : select(Files.readString(App.CHECKOUT.resolve("pom.xml")), "//module")) {
      Path pom = App.CHECKOUT.resolve(module).resolve("pom.xml");
      modules.addAll(select(Files.readString(pom), "/project/artifactId"));
    }
    assertThat(select(xml, "//*[groupId='dev.genet']/artifactId")).isSubsetOf(modules);
  }

  private static List<String> select(String xml, String path) throws Exception {
    NodeList found = nodes(xml, path);
    return IntStream.range(0, found.getLength())
        .mapToObj(i -> found.item(i).getTextContent())
        .toList();
  }

  private static NodeList nodes(String xml, String path) throws Exception {
    return (NodeList)
        XPathFactory.newDefaultInstance()
            .newXPath()
            .evaluate(
                path,
                DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .parse(new InputSource(new StringReader(xml))),
                XPathConstants.NODESET);
  }
}
