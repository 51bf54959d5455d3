package dev.genet.system.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Entry classes as beans of a Spring Boot application, which is not on this class path. */
@Slow
class SpringBeansIT {
  private static final Path MODULE = App.CHECKOUT.resolve("tests/system");

  private static App app;
  private static String plain;

  @BeforeAll
  static void partition(@TempDir Path folder) throws IOException {
    app =
        compile(folder, "Working.java")
            .partition(
                "Vault",
                "Keys",
                "Stamp",
                "Prices",
                "Labels",
                "<Include>com.acme.Vault#open</Include>");
    plain = app.plain().succeeded();
  }

  private static App compile(Path folder, String source) throws IOException {
    App boot = App.empty(folder).mainClass("com.acme.Main");
    try (Stream<Path> jars = Files.list(MODULE.resolve("target/spring-beans"))) {
      jars.sorted().forEach(jar -> boot.classPath.add(jar.toString()));
    }
    App.javac(
        boot.classes,
        List.of("-parameters", "-cp", String.join(":", boot.classPath)),
        Files.readString(MODULE.resolve("src/test/resources/spring-beans").resolve(source)));
    boot.jvmOptions.add("-XX:TieredStopAtLevel=1");
    return boot.file(
        "application.properties",
        """
        spring.main.banner-mode=off
        logging.level.root=warn
        vault.name=main
        vault.most=7
        """);
  }

  @Test
  void areInjectedInterceptedAndDestroyedAsInThePlainProgram() {
    assertThat(plain.lines())
        .containsExactly(
            "main resource true opened in Oslo Limits[most=7] null key 2",
            "stamp 3, same keys true",
            "prices 3 3 6",
            "computed 3, subclassed true",
            "one label true label 1",
            "balance 1117",
            "shut at 1117");
    assertThat(app.inEnclave().out()).isEqualTo(plain);
  }

  @Test
  void areFoundInHostJarAndSubclassedWithoutObjenesis(@TempDir Path folder) throws IOException {
    App stripped = compile(folder, "Working.java");
    stripped.output = app.output;
    stripped.jvmOptions.add("-Dspring.objenesis.ignore=true");
    for (String entry : List.of("Vault", "Keys", "Stamp", "Prices", "Labels")) {
      Files.delete(stripped.classes.resolve("com/acme/" + entry + ".class"));
    }
    assertThat(stripped.inEnclave().out()).isEqualTo(plain);
  }

  @Test
  void refuseWhatWouldSkipAnOverride() {
    assertThat(app.partitioned("overrides").succeeded())
        .containsPattern(
            "InputRejectedException: .*Prices\\$\\$\\S+ is the host's subclass.*Pass the object that it wraps")
        .containsPattern(
            "EnclaveException: com.acme.Labels#both may call methods of its own object.*private or final");
  }

  @Test
  void whatCannotBeInjectedIsABuildErrorWithItsRemedy(@TempDir Path folder) throws IOException {
    String errors =
        compile(folder, "Refused.java").configure("Vault", "Stamp").tryPartition().refused();
    for (String field :
        List.of(
            "Vault#preset",
            "Vault#autowired",
            "Vault#injected",
            "Vault#resource",
            "Base#inherited")) {
      assertThat(errors).containsPattern("error: com.acme." + field + ": .*or to a setter");
    }
    assertThat(errors)
        .containsPattern(
            "error: com.acme.Vault#open.*PostConstruct.*<Include>com.acme.Vault#open</Include>")
        .containsPattern("error: com.acme.Base#shut.*PreDestroy.*Make it protected\\.")
        .containsPattern("error: com.acme.Vault#<init>.*argument 2 is injected.*java.util.Timer");
    for (String keeper : List.of("Vault#<init>", "Vault#setLedger", "Stamp#<init>")) {
      assertThat(errors)
          .containsPattern(
              "error: com.acme." + keeper + ".*keeps the com.acme.Ledger.*<EntryClass> too");
    }
  }

  @Test
  void annotationsThatNoContainerReadsAreLeftAlone(@TempDir Path folder) throws IOException {
    App other =
        App.compile(
                folder,
                """
                import java.lang.annotation.*;
                public class Main {
                  @Retention(RetentionPolicy.RUNTIME) @interface Guarded {}
                  @Retention(RetentionPolicy.RUNTIME) @interface Filled {}
                  public static void main(String[] arguments) throws Exception {
                    System.out.println(new Counter().next());
                  }
                }
                class Counter {
                  @Main.Guarded private int count;
                  @Main.Filled private int step;
                  int next() throws Exception {
                    java.lang.reflect.Field field = Counter.class.getDeclaredField("step");
                    field.setInt(this, field.isAnnotationPresent(Main.Filled.class) ? 2 : 1);
                    return add();
                  }
                  @Main.Guarded private int add() { return count += step; }
                }
                """)
            .partition("Counter");
    assertThat(other.report().warnings()).isEmpty();
    assertThat(other.same()).isEqualTo("2\n");
  }
}
