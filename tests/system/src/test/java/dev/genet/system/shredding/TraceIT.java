package dev.genet.system.shredding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One traced run gives all the rules. {@code LibrariesIT} shows the same for real libraries. */
class TraceIT {
  @TempDir Path folder;

  @Test
  void printsWhatEntryMethodsLookUpAndNothingElse() throws IOException {
    App app =
        App.compile(
                folder,
                """
                public class Main {
                  public static void main(String[] a) throws Exception {
                    Class.forName(a[0]).getDeclaredConstructor().newInstance();
                    new Vault().run(a[1], a[2], a[3], a[4]);
                  }
                  static class Vault extends Base {}
                }""",
                """
                class Base {
                  void run(String plugin, String method, String file, String late) throws Exception {
                    System.out.println(Class.forName(plugin).getDeclaredConstructor().newInstance());
                    System.out.println(new Two() + " " + Class.forName(plugin.replace("Plugin", late.isEmpty() ? "" : "Two")).getDeclaredConstructor(long.class).newInstance(1));
                    System.out.println((Object) plugin instanceof Driver);
                    Class.forName(new StringBuilder("revirD").reverse().toString());
                    System.out.println(Tools.class.getDeclaredMethod(method).invoke(null));
                    System.out.println(Class.forName("Named").getDeclaredConstructor().newInstance());
                    System.out.println(new String(Base.class.getResourceAsStream(file).readAllBytes()));
                    var task = new java.util.concurrent.FutureTask<>(() -> Class.forName(late).getDeclaredFields().length);
                    new Thread(task).start();
                    System.out.println(task.get());
                  }
                }""",
                "record Plugin() {}",
                "record Named() {}",
                "record Two(int n) { Two() { this(0); } Two(long unused) { this(2); } }",
                "class Driver { static { System.out.println(\"registered\"); } }",
                "record OnHost() {}",
                "class Late { int one, two; }",
                "class Tools { static int used() { return 1; } static int unused() { return 2; } }")
            .file("a&b.txt", "text")
            .configure("Main.Vault");
    String[] arguments = {"OnHost", "Plugin", "used", "/a&b.txt", "Late"};
    List<String> rules = app.trace(arguments).succeeded().lines().toList();
    assertThat(rules)
        .containsExactly(
            "<Include>Driver</Include>",
            "<Include>Late</Include>",
            "<Include>Plugin</Include>",
            "<Include>Tools#used</Include>",
            "<Include>Two</Include>",
            "<Resource>a&amp;b.txt</Resource>");

    app.partition(Stream.concat(Stream.of("Main.Vault"), rules.stream()).toArray(String[]::new))
        .same(arguments);
    assertThat(app.trace(arguments).succeeded()).isEmpty();
    assertThat(app.trace().err()).contains("ArrayIndexOutOfBoundsException", "ended with status 1");
    assertThat(
            Outcome.ofGenet(List.of("trace", "--config", app.config.toString(), "--", "true"))
                .refused())
        .contains("started no JVM");
  }

  @Slow
  @Test
  void oneRoundIsEnoughAndHasNothingOfTheHost() throws IOException {
    App app =
        App.compile(
                folder,
"""
public class Main {
  static Object make(String name) { try { return Class.forName(name).getConstructor().newInstance(); } catch (Exception e) { return e; } }
  public static void main(String[] a) throws Exception {
    new Vault().run(a, name -> Main.make(name).toString());
  }
}""",
                "interface Audit { String note(String name); }",
"""
class Vault {
  void run(String[] a, Audit audit) throws Exception {
    System.out.println(audit.note(a[0]) + Vault.class.getClassLoader().loadClass(a[1]));
    System.out.println(Vault.class.getModule().getResourceAsStream(a[2]).read());
    Object bean = java.util.List.of(new Bean()).get(0);
    System.out.println(bean.getClass().getDeclaredMethod(a[3], int.class).invoke(bean, 2));
    for (int i = 4; i < a.length; i++) System.out.println(Main.make(a[i]));
  }
}""",
                "public record OnHost() {}",
                "record Loaded() {}",
                "class Bean { int twice(int n) { return 2 * n; } }",
                "package codec; public record A() {}",
                "package codec; public record B() {}",
                "package codec; public record C() {}",
                "package codec; public record D() {}")
            .file("data", "text")
            .configure("Vault", "<Callback>Audit</Callback>");
    String[] arguments = {
      "OnHost", "Loaded", "/data", "twice", "codec.A", "codec.B", "codec.C", "codec.D"
    };

    String rules = app.trace(arguments).succeeded();
    assertThat(rules.lines())
        .containsExactly(
            "<Include>Bean#twice</Include>",
            "<Include>Loaded</Include>",
            "<Include>codec.*</Include>",
            "<Resource>data</Resource>");
    app.partition("Vault", "<Callback>Audit</Callback>", rules).same(arguments);

    String three = "<Include>codec.A</Include><Include>codec.B</Include><Include>codec.C</Include>";
    app.partition(
        "Vault", "<Callback>Audit</Callback>", rules.replace("<Include>codec.*</Include>", three));
    assertThat(app.partitioned(arguments).err())
        .contains("Add to genet.xml: <Include>codec.*</Include>");
  }
}
