package dev.genet.internal.jvm;

import dev.genet.internal.enclave.EnclaveLoader;
import dev.genet.internal.enclave.JavaLogging;
import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.model.config.Defaults;
import dev.genet.internal.model.config.Jvm;
import dev.genet.internal.wire.DefaultKind;
import java.util.ArrayList;
import java.util.List;

/** The options with which the launcher creates the enclave's JVM. */
final class JvmOptions {
  static final String MAIN_MODULE = "-Djdk.module.main=" + ClassLibrary.GENET;

  /** The classes in which jlink described the whole JDK's modules are gone. */
  static final String READ_DESCRIPTORS = "-Djdk.system.module.finder.disableFastPath=true";

  /**
   * HotSpot would begin with a share of the machine's memory, and fill a third with garbage. With
   * less, large arrays overflow the survivor space.
   */
  private static final long FIRST_HEAP_BYTES = 96 << 20;

  private JvmOptions() {}

  static List<String> of(Jvm jvm, JdkTarget target) {
    List<String> options = new ArrayList<>(common(jvm));
    options.addAll(target.enclaveOptions());
    Jvm.Trimmed trimmed = jvm.trimmed();
    if (trimmed == null) {
      options.add("-Xms" + Math.min(FIRST_HEAP_BYTES, jvm.heapBytes()));

    } else {
      if (trimmed.newBytes() > 0) {
        options.add("-Xmn" + trimmed.newBytes());
      }
      if (trimmed.middleBytes() > 0) {
        options.add("-XX:ThreeGenMiddleSize=" + trimmed.middleBytes());
      }
      options.add("-XX:ThreeGenPromotionThreshold=" + trimmed.threshold());
    }
    return options;
  }

  /** These come last, since they override what taint tracking asks for. */
  static List<String> overriding(Jvm jvm) {
    return jvm.stackBytes() == 0 ? List.of() : List.of("-Xss" + jvm.stackBytes());
  }

  static String collectorOf(Jvm jvm) {
    return jvm.trimmed() == null ? "-XX:+UseSerialGC" : "-XX:+UseThreeGenGC";
  }

  private static List<String> common(Jvm jvm) {
    Defaults defaults = jvm.defaults();
    return List.of(
        MAIN_MODULE,
        READ_DESCRIPTORS,
        // The runtime is a module, and calls the application, which is in none.
        "--add-reads=" + ClassLibrary.GENET + "=ALL-UNNAMED",
        "-Djava.library.path=${folder}/runtime/native",
        "-Djava.system.class.loader=" + EnclaveLoader.class.getName(),
        "-D" + JavaLogging.PROPERTY + "=" + JavaLogging.class.getName(),
        "-Xmx" + jvm.heapBytes(),
        collectorOf(jvm),
        // A container may count address space, of which the defaults reserve 1.2 GB.
        "-XX:CompressedClassSpaceSize=256m",
        "-XX:ReservedCodeCacheSize=128m",
        // Nothing may depend on the machine.
        "-Dfile.encoding=" + defaults.charset(),
        "-Duser.language=" + defaults.locale().getLanguage(),
        "-Duser.script=" + defaults.locale().getScript(),
        "-Duser.country=" + defaults.locale().getCountry(),
        "-Duser.variant=" + defaults.locale().getVariant(),
        "-Duser.timezone=" + defaults.zone(),
        defaults.assertions() ? "-ea" : "-da",
        "-D" + DefaultKind.UNPINNED_PROPERTY + "=" + defaults.unpinnedNames());
  }
}
