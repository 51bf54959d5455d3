package dev.genet.system.runtime;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.partitioner.sign.DigestList;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Jars;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A host goes on with the build that it started with, or says why it cannot. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Slow
class KeptBuildIT {
  private static final String GONE =
      "EnclaveException: The build that this host started with is gone";

  private static final String MAIN =
      """
      import java.util.Scanner;
      public class Main {
        static Vault vault;
        public static void main(String[] a) {
          for (Scanner in = new Scanner(System.in); in.hasNextLine(); ) {
            try { System.out.println("= " + obey(in.nextLine())); } catch (Throwable e) { System.out.println("= " + e); } } }
        static Object obey(String order) throws Exception {
          switch (order) {
            case "new": vault = new Vault(); return vault.next();
            case "next": return vault.next();
            case "late": return vault.late();
            case "other": return Other.build();
            case "throw": return vault.refuse();
            case "exit": return vault.exit();
            case "crash": return Native.crash("the secret");
            case "abort": return Native.abort();
            case "look": return dev.genet.Enclave.of(Vault.class).isAlive();
            default: return "up"; } } }
      """;

  /** All that late() uses is opened only then. The cipher lists a folder. */
  private static final String VAULT =
      """
      import java.nio.file.*; import java.time.*; import java.util.*;
      class Vault {
        int calls;
        String next() { return "%s " + ++calls; }
        String late() throws Exception {
          return Instant.EPOCH.atZone(ZoneId.of("Asia/Tokyo")).getHour()
              + " " + javax.crypto.Cipher.getMaxAllowedKeyLength("AES")
              + " " + new String(Vault.class.getResourceAsStream("/note.txt").readAllBytes())
              + " " + new Object() { int number() { return Native.number(); } }.number(); }
        int refuse() { throw new IllegalStateException("refused"); }
        int exit() { System.exit(3); return 0; } }
      """;

  private static final String NATIVE =
      """
      class Native {
        static int number() { System.loadLibrary("outer"); return outer(); }
        static int crash(String secret) { number(); return follow(0); }
        static int abort() { number(); return giveUp(); }
        private static native int outer();
        private static native int follow(long address);
        private static native int giveUp(); }
      """;

  private static final String OUTER =
      """
      #include <stdlib.h>
      int inner(void);
      int Java_Native_outer(void) { return inner(); }
      int Java_Native_follow(void *env, void *owner, int *address) { return *address; }
      int Java_Native_giveUp(void) { abort(); }
      """;

  @TempDir static Path shared;
  static App first;
  static App second;

  @TempDir Path folder;
  Path out;

  enum Change {
    DELETED,
    REPLACED,
    COPIED_OVER
  }

  /** The two builds have the same signer and boundary. */
  @BeforeAll
  static void partition() throws IOException {
    first = build("first", 1);
    second = build("second", 2);
  }

  private static App build(String name, int number) throws IOException {
    App app =
        App.compile(
                shared.resolve(name),
                MAIN,
                VAULT.formatted(name),
                NATIVE,
                "class Other { static String build() { return \"%s\"; } }".formatted(name))
            .file("note.txt", name);
    // The inner library has no name of its own, so the loader can find it only by its path.
    compile(app, "inner", "int inner(void) { return %d; }".formatted(number));
    compile(app, "outer", OUTER, "-L.", "-linner", "-Wl,-rpath,$ORIGIN");
    Path jar = Jars.pack(app.classes, app.folder.resolve("app.jar"), "Main-Class: Main");
    app.configure(
            "Vault",
            "Other",
            "Native",
            "<Jvm heap='64MB'/>",
            "<Resource>note.txt</Resource>",
            "<NativeLibrary>libouter.so</NativeLibrary>",
            "<NativeLibrary>libinner.so</NativeLibrary>")
        .tryPartition("--archive", jar.toString())
        .succeeded();
    return app;
  }

  private static void compile(App app, String name, String source, String... options)
      throws IOException {
    Files.writeString(app.folder.resolve(name + ".c"), source);
    List<String> command =
        new ArrayList<>(List.of("cc", "-shared", "-fPIC", "-o", "lib" + name + ".so", name + ".c"));
    command.addAll(List.of(options));
    Outcome.of(new ProcessBuilder(command).directory(app.folder.toFile())).succeeded();
  }

  @BeforeEach
  void deploy() throws IOException {
    out = folder.resolve("out");
    copy(first.output, out);
  }

  /** Writes into the files that are there. */
  private static void copy(Path from, Path to) {
    Outcome.of(List.of("cp", "-rT", from.toString(), to.toString())).succeeded();
  }

  private static void apply(Change change, Path target) throws IOException {
    if (change != Change.COPIED_OVER) {
      FileUtils.deleteDirectory(target.toFile());
    }
    if (change != Change.DELETED) {
      copy(second.output, target);
    }
  }

  private SteeredHost start(Object... arguments) throws IOException {
    SteeredHost host = new SteeredHost(folder, arguments);
    assertThat(host.ask("hello")).isEqualTo("up");
    return host;
  }

  private SteeredHost besideItsFolder() throws IOException {
    return start("-cp", out.resolve("host.jar") + ":" + first.classes, "Main");
  }

  private SteeredHost embedded() throws IOException {
    Files.copy(first.folder.resolve("app-genet.jar"), folder.resolve("app.jar"));
    return start("-Dgenet.cache=cache", "-jar", "app.jar");
  }

  private void replaceArchive() throws IOException {
    Path fresh = Files.copy(second.folder.resolve("app-genet.jar"), folder.resolve("fresh.jar"));
    Files.move(fresh, folder.resolve("app.jar"), REPLACE_EXISTING);
  }

  private static void assertGoesOnUntilItsEnclaveEnds(SteeredHost host) throws IOException {
    assertThat(host.ask("late")).isEqualTo("9 2147483647 first 1");
    assertThat(host.ask("other")).isEqualTo("first");
    assertThat(host.ask("throw")).isEqualTo("java.lang.IllegalStateException: refused");
    assertThat(host.ask("next")).isEqualTo("first 2");
    assertThat(host.ask("exit")).contains("exited with status 3");
  }

  @ParameterizedTest
  @EnumSource
  void runningEnclaveOutlastsItsFolder(Change change) throws IOException {
    try (SteeredHost host = besideItsFolder()) {
      assertThat(host.ask("new")).isEqualTo("first 1");
      apply(change, out);
      assertGoesOnUntilItsEnclaveEnds(host);
      assertThat(host.ask("new")).contains(GONE);
      copy(first.output, out);
      assertThat(host.ask("new")).isEqualTo("first 1");
      assertThat(host.finish()).isZero();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DELETED", "REPLACED"})
  void changeBeforeTheFirstProxyIsLoaded(Change change) throws IOException {
    try (SteeredHost host = besideItsFolder()) {
      apply(change, out);
      assertThat(List.of(host.ask("new"), host.ask("new"), host.ask("other")))
          .allSatisfy(answer -> assertThat(answer).contains(GONE));
    }
  }

  @Test
  void copyBeforeTheFirstStart() throws IOException {
    try (SteeredHost host = besideItsFolder()) {
      assertThat(host.ask("look")).isEqualTo("false");
      apply(Change.COPIED_OVER, out);
      assertThat(host.ask("other")).contains(GONE);
    }
  }

  @Test
  void propertyLeadsOnlyToTheHostsOwnBuild() throws IOException {
    String classPath = first.output.resolve("host.jar") + ":" + first.classes;
    Path link = Files.createSymbolicLink(folder.resolve("current"), out);
    try (SteeredHost host = start("-Dgenet.enclave=" + link, "-cp", classPath, "Main");
        SteeredHost late = start("-Dgenet.enclave=" + link, "-cp", classPath, "Main")) {
      assertThat(host.ask("new")).isEqualTo("first 1");
      apply(Change.COPIED_OVER, out);
      assertGoesOnUntilItsEnclaveEnds(host);
      assertThat(host.ask("new")).contains(GONE, "holds another build");
      assertThat(late.ask("new")).contains(GONE, "holds another build");
    }
    try (SteeredHost host =
        start("-Dgenet.enclave=" + out + ":" + first.output, "-cp", classPath, "Main")) {
      assertThat(host.ask("new")).isEqualTo("first 1");
    }
  }

  @Test
  void embeddedEnclaveOutlastsItsCacheOrItsArchive() throws IOException {
    try (SteeredHost host = embedded()) {
      assertThat(host.ask("new")).isEqualTo("first 1");
      apply(Change.DELETED, folder.resolve("cache"));
      assertGoesOnUntilItsEnclaveEnds(host);
      assertThat(host.ask("new")).isEqualTo("first 1");

      String unpacked = DigestList.digestOf(first.output.resolve(DigestList.LIST));
      apply(Change.COPIED_OVER, folder.resolve("cache").resolve(unpacked));
      assertGoesOnUntilItsEnclaveEnds(host);
      assertThat(host.ask("new")).isEqualTo("first 1");

      replaceArchive();
      assertThat(host.ask("exit")).contains("exited with status 3");
      assertThat(host.ask("new")).isEqualTo("first 1");

      apply(Change.DELETED, folder.resolve("cache"));
      assertGoesOnUntilItsEnclaveEnds(host);
      assertThat(host.ask("new")).contains(GONE, "its archive was replaced");
    }
  }

  @Test
  void archiveIsReplacedBeforeTheFirstStart() throws IOException {
    try (SteeredHost host = embedded()) {
      replaceArchive();
      assertThat(host.ask("new")).contains(GONE);
    }
  }

  @Test
  void crashNamesItsLibraryAndNoData() throws IOException {
    try (SteeredHost host = besideItsFolder()) {
      assertThat(host.ask("crash"))
          .contains(
              "It crashed in native code: SIGSEGV in libouter.so (Java_Native_", "unpartitioned")
          .doesNotContain("the secret", "0x");
      assertThat(host.ask("abort"))
          .contains(
              "Native code in it aborted: SIGABRT in the C library", "called from libouter.so");
      assertThat(host.ask("new")).isEqualTo("first 1");
    }
  }

  @Test
  void heapThatCannotBeReservedIsNamed() throws IOException {
    // More than a process has addresses for.
    JvmOptionsFile.replace(out, "-Xmx67108864", "-Xmx3000000g");
    try (SteeredHost host = besideItsFolder()) {
      assertThat(host.ask("new"))
          .contains("JVM could not be created", "reserve", "lower <Jvm heap=", "ulimit -v");
    }
  }
}
