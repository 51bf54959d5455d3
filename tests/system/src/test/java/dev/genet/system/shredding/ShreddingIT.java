package dev.genet.system.shredding;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.shredding.Main;
import dev.genet.internal.audit.Claim;
import dev.genet.kit.Project;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.loopback.Loopback;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the language and the JDK reach without a call is kept; what is missed is reported. */
class ShreddingIT {
  private static final Map<String, String> RESOURCES =
      Map.of(
          "META-INF/services/com.example.shredding.Lookups$Greeter",
              "# first\ncom.example.shredding.Lookups$English",
          "com/example/shredding/beside.txt", "beside",
          "everywhere.txt", "first",
          "texts.properties", "hello=Hello",
          "texts_de.properties", "hello=Hallo",
          "data/unnamed.txt", "unnamed");

  @TempDir static Path folder;
  static App app;

  @BeforeAll
  static void partition() throws IOException {
    Path second = Files.createDirectories(folder.resolve("second/META-INF/services"));
    Files.writeString(
        second.resolve("com.example.shredding.Lookups$Greeter"),
        "com.example.shredding.Lookups$French");
    Files.writeString(folder.resolve("second/everywhere.txt"), "second");
    app = App.of(folder, Main.class);
    for (Map.Entry<String, String> resource : RESOURCES.entrySet()) {
      app.file(resource.getKey(), resource.getValue());
    }
    app.classPath.add(folder.resolve("second").toString());
    app.partition("Features");
  }

  @ParameterizedTest
  @ValueSource(strings = {"language", "lookups"})
  void needsNoInclude(String scenario) {
    app.same(scenario);
  }

  @ParameterizedTest
  @CsvSource({
    "class,com.example.shredding.Hidden$Plugin,<Include>com.example.shredding.Hidden$Plugin</Include>",
    "method,unused,<Include>com.example.shredding.Hidden$Bean#unused</Include>",
    "fields,-,<Include>com.example.shredding.Hidden$Bean</Include>",
    "initializer,com.example.shredding.Hidden$OnlyNamed,<Include>com.example.shredding.Hidden$OnlyNamed</Include>",
    "resource,/data/unnamed.txt,<Resource>data/unnamed.txt</Resource>"
  })
  void swallowedMissNamesTheRuleThatMendsIt(
      String kind, String name, String rule, @TempDir Path other) throws IOException {
    assertThat(app.partitioned(kind, name).err()).contains("dev.genet.EnclaveException", rule);
    Project project = Project.of(Main.class);
    RESOURCES.forEach((path, text) -> project.file(path, text.getBytes(StandardCharsets.UTF_8)));
    new Loopback(other, project, "Features", rule).same(kind, name);
  }

  @Slow
  @Test
  void jdkSeesAllPropertiesOfABean(@TempDir Path other) throws IOException {
    App beans =
        App.compile(
            other,
            "public class Main { public static void main(String[] a) { System.out.println(Entry.xml()); } }",
            "public class Bean { String name; public String getName() { return name; } public void setName(String n) { name = n; } }",
            """
        class Entry { static String xml() {
          var out = new java.io.ByteArrayOutputStream();
          Bean bean = new Bean(); bean.name = "kept";
          try (var encoder = new java.beans.XMLEncoder(out)) { encoder.writeObject(bean); }
          return out.toString(); } }
        """);
    assertThat(beans.partition("Entry").same()).contains("kept");
  }

  @Test
  void whatNeverExistedIsNoMiss() {
    app.same("class", "com.example.shredding.Nowhere");
    app.same("method", "nowhere");
    app.same("resource", "/nowhere.txt");
  }

  @Test
  void unreachedCodeIsGoneAndTheReportSaysWhyTheRestIsThere() throws Exception {
    try (JarFile jar = new JarFile(app.output.resolve("enclave.jar").toFile())) {
      assertThat(jar.stream().map(JarEntry::getName))
          .doesNotContain("com/example/shredding/Main.class", "data/unnamed.txt");
      byte[] bean =
          jar.getInputStream(jar.getEntry("com/example/shredding/Hidden$Bean.class"))
              .readAllBytes();
      assertThat(new String(bean, StandardCharsets.ISO_8859_1))
          .contains("used")
          .doesNotContain("unused", "spare", "only in shredded code");
    }
    assertThat(Claim.allIn(app.output))
        .contains(
            new Claim(
                "com.example.shredding.Language#run()",
                "called",
                "com.example.shredding.Features#language()"));
    assertThat(app.report().unresolvedReflection())
        .anyMatch(
            lookup ->
                lookup.site().matches(".*Hidden#load.*Hidden.java:\\d+.*")
                    && lookup.call().equals("java.lang.Class#forName"))
        .noneMatch(lookup -> lookup.site().contains("Lookups#reflect"));
    app.assertEnclaveVerifies();
  }
}
