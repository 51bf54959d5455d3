package dev.genet.system.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.ShieldKey;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The paper's Figure 3: a shield around an entry class that does not know of it. */
class ShieldsIT {
  private static final byte[] PURPOSE = "line".getBytes(UTF_8);
  private static final String SHIELD = "<ShieldClass>GrepShield</ShieldClass>";
  private static final String KEYS = "<Shields insecureKeyFile='keys.txt'/>";

  @TempDir Path folder;
  App app;
  ShieldKey owners;

  @BeforeEach
  void compile() throws IOException {
    owners = ShieldKey.generate(folder.resolve("keys.txt"), "log");
    app =
        App.compile(
            folder,
            """
            import java.util.*;
            public class Main {
              public static void main(String[] a) throws Exception {
                Mapper<byte[]> grep = new Grep("id=");
                try {
                  System.out.println(a.length == 1 ? Base64.getEncoder().encodeToString(grep.map(Base64.getDecoder().decode(a[0])))
                      : grep.getClass().getMethod(a[1]).invoke(grep));
                } catch (java.lang.reflect.InvocationTargetException e) { System.out.println(e.getCause());
                } catch (RuntimeException e) { System.out.println(e); }
              }
            }
            """,
            "public abstract class Mapper<T> { Object last; abstract T map(T input); public Object last() { return last; } }",
            """
            public class Grep extends Mapper<byte[]> {
              final String prefix;
              Grep(String prefix) { this.prefix = prefix; }
              byte[] map(byte[] line) {
                last = new String(line);
                if (last.toString().startsWith("print")) {
                  try { new java.io.FileOutputStream(java.io.FileDescriptor.out).write(line); } catch (java.io.IOException e) { throw new IllegalStateException(e); }
                  System.out.println(last);
                  new Exception(last.toString()).printStackTrace();
                  System.getLogger("grep").log(System.Logger.Level.ERROR, last);
                  return line;
                } else if (last.toString().startsWith("reject")) {
                  throw new dev.genet.InputRejectedException(last.toString());
                } else if (last.toString().startsWith("key")) {
                  dev.genet.ShieldKey.named(last.toString());
                }
                return ("" + (Integer.parseInt(new String(line).replace(prefix, "")) + 1)).getBytes();
              }
              public Grep copy() { return new Grep(prefix); }
              public Object key() { return null; }
            }
            """,
            """
            import dev.genet.ShieldKey;
            class GrepShield extends Grep {
              final ShieldKey key = ShieldKey.named("log");
              GrepShield(String prefix) { super(prefix); }
              @Override byte[] map(byte[] line) { return key.encrypt(super.map(key.decrypt(line, "line".getBytes())), "line".getBytes()); }
              @Override public Object key() { return java.util.List.of(key); }
            }
            """);
  }

  private Outcome call(String line) {
    return app.partitioned(
        Base64.getEncoder().encodeToString(owners.encrypt(line.getBytes(UTF_8), PURPOSE)));
  }

  private String run(String line) {
    return call(line).succeeded().strip();
  }

  @Test
  void hostSeesOnlyCiphertextAndHasNoWayAround() throws IOException {
    app.partition(
        "Grep", SHIELD, KEYS, "<Include>Grep#copy</Include>", "<Include>Grep#key</Include>");
    assertThat(owners.decrypt(Base64.getDecoder().decode(run("id=41")), PURPOSE))
        .asString()
        .isEqualTo("42");
    assertThat(app.partitioned("aWQ9NDE=").succeeded()).contains("InputRejectedException");
    assertThat(app.partitioned("", "last").succeeded()).contains("does not offer Grep#last");
    assertThat(app.partitioned("", "copy").succeeded())
        .contains("OutputBlockedException", "lacks its shield");
    assertThat(app.partitioned("", "key").succeeded())
        .contains("OutputBlockedException", "ShieldKey never crosses");
    assertThat(app.report().protection()).anyMatch(line -> line.contains("keys.txt"));
    Files.delete(folder.resolve("keys.txt"));
    assertThat(app.partitioned("").err()).contains("keys.txt", "before", "starts");
  }

  @Slow
  @Test
  void decryptedTextIsNotQuotedUnlessARuleSaysSo() throws IOException {
    app.partition("Grep", SHIELD, KEYS, App.UNTRACKED);
    assertThat(run("id=private")).isEqualTo("java.lang.NumberFormatException: (withheld)");
    assertThat(run("reject private")).isEqualTo("dev.genet.InputRejectedException: (withheld)");
    assertThat(run("key-private")).contains("keys.txt", "(withheld)").doesNotContain("private");
    assertThat(app.partitioned("aWQ9NDE=").succeeded()).contains("This is no ciphertext");
    Outcome printed = call("print private");
    assertThat(printed.succeeded().lines()).singleElement().asString().doesNotContain("private");
    assertThat(printed.err())
        .matches(
            ".*is withheld.*withholdMessages=\"false\".*\n.* Grep map\nSEVERE: \\(withheld\\)\n");
    assertThat(call("id=1").err()).isEmpty();

    Path quiet = app.output;
    app.output = folder.resolve("talkative");
    app.partition(
        "Grep",
        SHIELD,
        "<Shields insecureKeyFile='keys.txt' withholdMessages='false'/>",
        App.UNTRACKED);
    assertThat(run("id=private")).contains("NumberFormatException", "private");
    printed = call("print private");
    assertThat(printed.succeeded()).startsWith("print privateprint private\n");
    assertThat(printed.err()).contains("Exception: print private").doesNotContain("withheld");
    Outcome diff = Outcome.ofGenet(List.of("diff", quiet.toString(), app.output.toString()));
    assertThat(diff.out()).contains("exceptions leave with their messages, and printed text");
  }

  @Test
  void messageOfAnExceptionThatEndsAThreadIsWithheldToo() throws IOException {
    App.javac(
        app.classes,
        List.of(),
        """
        class GrepShield extends Grep {
          GrepShield(String prefix) { super(prefix); }
          @Override byte[] map(byte[] line) {
            Thread parser = new Thread(() -> Integer.parseInt("private"));
            parser.start();
            try { parser.join(); } catch (InterruptedException e) { }
            return line;
          }
        }
        """);
    app.partition("Grep", SHIELD, App.UNTRACKED);
    assertThat(app.partitioned("").err())
        .contains("NumberFormatException", "GrepShield")
        .doesNotContain("private");
  }

  @Test
  void keysComeOnlyFromTheNamedFile() throws IOException {
    app.jvmOptions.add("-Dgenet.insecureKeyFile=keys.txt");
    assertThat(
            app.partition("Grep", SHIELD, "<Setting>genet.insecureKeyFile</Setting>")
                .partitioned("")
                .err())
        .contains("There is no source of keys");
    Files.copy(folder.resolve("keys.txt"), app.classes.resolve("keys.txt"));
    assertThat(
            app.configure("Grep", SHIELD, "<Resource>keys.txt</Resource>").tryPartition().refused())
        .contains("is a key file");
  }
}
