package dev.genet.system.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.plan.Library;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Native libraries in JARs, and JARs that check their own bytes. */
class PackedPartsIT {
  private static final String MAIN =
      "public class Main { public static void main(String[] a) throws Exception { System.out.println(Vault.run(a.length > 0 ? a[0] : \"\")); } }";

  /**
   * As real ones do, it goes on after a lookup without checking. Its argument says what else to
   * look up.
   */
  private static final String NATIVE =
      """
      #include <jni.h>
      #include <stdlib.h>
      JNIEXPORT jint JNICALL Java_lib_Scorer_score(JNIEnv *env, jclass owner, jstring asked) {
        const char *name = (*env)->GetStringUTFChars(env, asked, NULL);
        jclass weights = (*env)->FindClass(env, name[0] == 'l' ? name : "lib/Weights");
        if (weights == NULL) exit(1);
        jfieldID bias = (*env)->GetStaticFieldID(env, weights, name[0] == 'f' ? name : "bias", "I");
        jint sum = (*env)->GetStaticIntField(env, weights, bias);
        if ((*env)->GetStaticMethodID(env, weights, "never", "()I") == NULL) (*env)->ExceptionClear(env);
        jmethodID scale = (*env)->GetStaticMethodID(env, weights, name[0] == 'm' ? name : "scale", "()I");
        return sum + (*env)->CallStaticIntMethod(env, weights, scale);
      }""";

  @TempDir Path folder;

  private App using(Library library, String vault) throws IOException {
    App app = App.empty(folder.resolve("app"));
    String jar = library.pack().toString();
    app.classPath.add(jar);
    App.javac(app.classes, List.of("-cp", jar), MAIN, vault);
    return app;
  }

  private App scorer() throws IOException {
    Library library =
        new Library(
            folder,
            "scorer",
            """
        package lib;
        import java.nio.file.*;
        public class Scorer {
          static {
            try (var in = Scorer.class.getResourceAsStream(String.join("/", "", "native", System.getProperty("os.name"), System.mapLibraryName("score")))) {
              Path file = Files.write(Files.createTempFile("score", null), in.readAllBytes());
              System.load(file.toString());
              Files.delete(file);
            } catch (java.io.IOException e) { throw new AssertionError(e); }
          }
          public static native int score(String asked);
          public static native void onlyOnWindows();
        }""",
            "package lib; class Weights { static int bias = 40, farthing; static int scale() { return 2; } static int measure() { return 3; } }",
            "package lib; class Spare {}");
    Path source = Files.writeString(folder.resolve("score.c"), NATIVE);
    Path own = library.pathOf("native/Linux/libscore.so");
    String headers = "-I" + System.getProperty("java.home") + "/include";
    Outcome.of(
            List.of(
                "cc",
                "-shared",
                "-fPIC",
                headers,
                headers + "/linux",
                "-o",
                own.toString(),
                source.toString()))
        .succeeded();
    byte[] foreign = Files.readAllBytes(own);
    foreign[18] = 21;
    Files.write(library.pathOf("native/Linux-ppc64/libscore.so"), foreign);
    library.file("native/Windows/score.dll", "Java_lib_Scorer_score");
    return using(
            library,
            "class Vault { static int run(String asked) { if (asked == null) lib.Scorer.onlyOnWindows(); return lib.Scorer.score(asked); } }")
        .partition("Vault");
  }

  @Test
  void libraryForThisPlatformIsPackedWithWhatItNames() throws IOException {
    App app = scorer();

    assertThat(app.same()).isEqualTo("42\n");
    assertThat(app.report().warnings()).isEmpty();
    assertThat(app.report().resources())
        .extracting(resource -> resource.name())
        .filteredOn(name -> name.startsWith("native/"))
        .containsExactly("native/Linux/libscore.so");

    App before =
        App.compile(
                folder.resolve("before"),
                MAIN,
                "class Vault { static int run(String asked) { return 42; } }")
            .partition("Vault");
    assertThat(
            Outcome.ofGenet(List.of("diff", before.output.toString(), app.output.toString())).out())
        .contains("new native library: native/Linux/libscore.so");
  }

  @Test
  void lookupThatMissesNamesItsRuleThoughTheCodeGoesOn() throws IOException {
    App app = scorer();

    assertThat(app.partitioned("lib/Spare").err())
        .contains("<Include>lib.Spare</Include>")
        .doesNotContain("exited with status");
    assertThat(app.partitioned("farthing").err())
        .contains("<Include>lib.Weights#farthing</Include>");
    assertThat(app.partitioned("measure").err()).contains("<Include>lib.Weights#measure</Include>");
  }

  @Slow
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Module.class.getProtectionDomain().getCodeSource().getLocation().openStream()",
        "Module.class.getResourceAsStream(\"Module.class\")"
      })
  void jarThatChecksItsOwnBytesIsKeptWhole(String ownBytes) throws IOException {
    Library library =
        new Library(
            folder,
            "sealed module",
            """
        package lib;
        public class Module {
          public static String digest() throws Exception {
            return java.util.HexFormat.of().formatHex(java.security.MessageDigest.getInstance("SHA-256").digest(%s.readAllBytes()));
          }
          static void unused() {}
        }"""
                .formatted(ownBytes));
    App app =
        using(
            library,
            "class Vault { static String run(String unused) throws Exception { return lib.Module.digest(); } }");

    assertThat(app.configure("Vault", App.tracking("explicit")).tryPartition().refused())
        .contains("checks its own bytes in lib.Module", "<Taint>off</Taint>");
    app.partition("Vault", App.UNTRACKED).same();
    Outcome.ofGenet(
            List.of("verify", app.output.toString(), "--against", String.join(":", app.classPath)))
        .succeeded();
    Path other = library.file("more.txt", "").pack();
    assertThat(
            Outcome.ofGenet(
                    List.of(
                        "verify", app.output.toString(), "--against", app.classes + ":" + other))
                .err())
        .contains("runtime/whole/sealed_module.jar is not on the class path");
  }
}
