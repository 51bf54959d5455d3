package dev.genet.internal.jvm.trimmed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.config.Jvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * All that decides what a build of HotSpot yields, but for the machine's tools.
 *
 * @param debug with HotSpot's assertions
 */
record Recipe(OpenJdkSource source, Jvm.Compiler compiler, boolean debug) {
  private static final String RESOURCES = "META-INF/genet/hotspot/";
  private static final String LEFT_OUT =
      "-dtrace -epsilongc -g1gc -jfr -jni-check -jvmci -jvmti -management -parallelgc"
          + " -serialgc -services -shenandoahgc -vm-structs -zgc";

  /** Genet's sources and patches, by their paths in OpenJDK's tree. */
  SortedMap<String, byte[]> files() {
    SortedMap<String, byte[]> files = new TreeMap<>();
    try (Container own = ClassPath.openHolderOf(Recipe.class)) {
      for (String folder : List.of("common/", "jdk" + source.target.release() + "/")) {
        String prefix = RESOURCES + folder;
        own.files().stream()
            .filter(file -> file.startsWith(prefix))
            .forEach(file -> files.put(file.substring(prefix.length()), own.read(file)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }

  List<String> configureOptions() {
    String otherCompilers =
        switch (compiler) {
          case C2 -> " -compiler1";
          case C1 -> " -compiler2";
          case NONE -> " -compiler1 -compiler2";
        };
    return List.of(
        "--with-debug-level=" + (debug ? "fastdebug" : "release"),
        "--with-jvm-features=" + LEFT_OUT + source.alsoLeftOut + otherCompilers,
        "--enable-headless-only",
        "--disable-warnings-as-errors",
        // Line tables only. The linker drops each function that nothing calls.
        "--with-native-debug-symbols=none",
        "--with-extra-cxxflags=-g1 -ffunction-sections -fdata-sections",
        "--with-extra-ldflags=-Wl,--gc-sections",
        // So that an auditor with the same tools gets the same bytes.
        "--with-source-date=version",
        "--with-build-user=genet",
        "--with-version-pre=genet",
        "--with-version-opt=",
        "--with-version-build=" + source.buildNumber);
  }

  /** Of its folder in the cache. */
  String name() {
    List<String> inputs = new ArrayList<>(configureOptions());
    inputs.add(source.sha256);
    files().forEach((path, bytes) -> inputs.add(path + " " + DigestUtils.sha256Hex(bytes)));
    String digest = DigestUtils.sha256Hex(String.join("\n", inputs).getBytes(UTF_8));
    return source.target.release()
        + "-"
        + compiler
        + (debug ? "-fastdebug-" : "-")
        + digest.substring(0, 16);
  }
}
