package dev.genet.system.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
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
                "Settings",
                "<Callback>com.acme.Ledger</Callback>");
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
        vault.cities=Oslo,Rome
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
            "base true 7 main true null [Oslo, Rome] true, booked 1, 7 [Oslo, Rome]",
            "balance 1117",
            "shut at 1117");
    assertThat(app.inEnclave().out()).isEqualTo(plain);
    Outcome.ofGenet(
            List.of("verify", app.output.toString(), "--against", String.join(":", app.classPath)))
        .succeeded();
  }

  @Test
  void areBuiltAgainAfterACrashIfTheStarterIsThere(@TempDir Path folder) throws IOException {
    App supervised = compile(folder, "Working.java");
    supervised.output = app.output;
    supervised.classPath.add(App.CHECKOUT + "/integrations/spring/starter/target/classes");
    Outcome outcome = supervised.partitioned("crash");
    assertThat(outcome.succeeded() + outcome.err())
        .contains(
            "An enclave has ended",
            "again base true 7 main true null [Oslo, Rome] true, booked 2, 7 [Oslo, Rome]\nagain true 2 3 6\n");
  }

  @Test
  void areFoundInHostJarAndSubclassedWithoutObjenesis(@TempDir Path folder) throws IOException {
    App stripped = compile(folder, "Working.java");
    stripped.output = app.output;
    stripped.jvmOptions.add("-Dspring.objenesis.ignore=true");
    for (String entry : List.of("Vault", "Keys", "Stamp", "Prices", "Labels", "Settings")) {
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
  void oneBuildReportsAllThatIsWrong(@TempDir Path folder) throws IOException {
    String errors =
        compile(folder, "Refused.java").configure("Vault", "Stamp").tryPartition().refused();
    assertThat(errors)
        .containsPattern("error: com.acme.Vault#<init>.*argument 2 is injected.*java.util.Timer")
        .containsPattern("error: com.acme.Vault#describe.*locks a com.acme.Ledger")
        .containsPattern("error: com.acme.Vault#genet.set.resource.*@Primary")
        .containsPattern(
            "error: com.acme.Vault#<init>.*keeps the com.acme.Ledger.*<Callback>com.acme.Journal</Callback>")
        .containsPattern("warning: com.acme.Vault#describe.*<Mount");
    for (String keeper :
        List.of(
            "Vault#setLedger",
            "Vault#genet.set.autowired",
            "Vault#genet.set.inherited",
            "Stamp#<init>")) {
      assertThat(errors)
          .containsPattern(
              "error: com.acme."
                  + keeper
                  + ".*keeps the com.acme.Ledger.*<Callback>com.acme.Ledger</Callback>.*<EntryClass> too");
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
