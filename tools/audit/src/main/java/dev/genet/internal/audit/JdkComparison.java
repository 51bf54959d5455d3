package dev.genet.internal.audit;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.bcel.classfile.ClassFormatException;

/**
 * How the enclave's JDK and Genet's runtime relate to a JDK that the auditor trusts, and to this
 * tool's runtime.
 *
 * @param identical how many methods have the original's instructions
 * @param woven how many have them with tracking code between, and perhaps traps
 * @param cut those that have them but for traps in place of some branches
 * @param watched those that first tell Genet of an argument
 * @param simplified those that call one of the {@link Simplifications} in place of their code
 * @param trapped how many have only a trap
 * @param notCompared the classes that come from another release of Genet
 * @param archiveRebuilt whether that JDK's JVM makes the same class-data archive from the enclave's
 *     modules
 */
public record JdkComparison(
    long identical,
    long woven,
    List<String> cut,
    List<String> watched,
    List<String> simplified,
    long trapped,
    List<String> notCompared,
    boolean archiveRebuilt,
    List<String> problems) {
  private static final Pattern GENETS_FILE =
      Pattern.compile(
          "runtime/(genet/.*|gramine/.*|native/.*|whole/.*|lib/(modules|classlist|server/classes\\.jsa))");

  private static final String LINKED =
      "dev\\.genet\\.internal\\.(base\\.(RawAccess|Simplified)|enclave\\.SystemLoggers.*)";

  /** The JDK's classes that those use, and against which they could not be compiled. */
  private static final Map<String, String> INTERNALS =
      Map.of(
          "dev/genet/internal/base/JdkUnsafe",
          "jdk/internal/misc/Unsafe",
          "dev/genet/internal/base/JdkSecrets",
          "jdk/internal/access/SharedSecrets",
          "dev/genet/internal/base/JdkLangAccess",
          "jdk/internal/access/JavaLangAccess",
          "dev/genet/internal/base/JdkLoaderMap",
          "jdk/internal/module/ModuleLoaderMap",
          "dev/genet/internal/base/JdkLoaders",
          "jdk/internal/loader/ClassLoaders",
          "dev/genet/internal/base/JdkLoggerFinder",
          "java/lang/System$LoggerFinder",
          "dev/genet/internal/base/JdkLoggerFinder$JdkLogger",
          "java/lang/System$Logger",
          "dev/genet/internal/base/JdkLoggerFinder$JdkLevel",
          "java/lang/System$Logger$Level",
          "dev/genet/internal/base/JdkLoggerFinder$JdkModule",
          "java/lang/Module");

  /** Whether the enclave was made from that JDK's classes. */
  static boolean isMadeFrom(Enclave enclave, Path jdk) {
    Origin.Input recorded = enclave.origin.jdk();
    return recorded != null && recorded.sha256().equals(Sha256.orEmpty(jdk.resolve("lib/modules")));
  }

  static JdkComparison of(Enclave enclave, Path jdk) {
    Tally tally = new Tally();
    try (FileSystem modules =
        FileSystems.newFileSystem(URI.create("jrt:/"), Map.of("java.home", jdk.toString()))) {
      for (ClassFile type : enclave.classes.values()) {
        String file = type.name().replace('.', '/') + ".class";
        if (type.isGenets() && !GeneratedClasses.isGenerated(type.name())) {
          tally.compareOwn(type, file, enclave.release);
        } else if (enclave.isJdks(type)) {
          Path original = modules.getPath("/modules", enclave.sourceOf(type), file);
          if (Files.exists(original)) {
            tally.problems.addAll(
                tally.compare(type, ClassFile.parse(Files.readAllBytes(original))));
          } else {
            tally.problems.add(type.name() + " is not in the JDK.");
          }
        }
      }
      tally.problems.addAll(changedFiles(enclave, jdk));
      // Rebuilding runs the modules' code, so all of that must be known first.
      boolean rebuilt =
          tally.problems.isEmpty()
              && tally.notCompared.stream()
                  .noneMatch(name -> name.matches("dev\\.genet\\.internal\\.(base|tracker)\\..*"));
      if (rebuilt && !ClassDataArchive.isDerived(enclave, jdk)) {
        tally.problems.add(
            ClassDataArchive.FILE + " is not what the JVM makes of " + ModuleImage.FILE + ".");
      }
      return new JdkComparison(
          tally.identical,
          tally.woven,
          tally.cut,
          tally.watched,
          tally.simplified,
          tally.trapped,
          tally.notCompared,
          rebuilt,
          tally.problems);
    } catch (IOException | ClassFormatException e) {
      throw new AuditException(
          jdk
              + " cannot be compared ("
              + e
              + "). Give the home of the JDK that was partitioned with. [GEN803]");
    }
  }

  private static List<String> changedFiles(Enclave enclave, Path jdk) throws IOException {
    boolean trimmed = enclave.origin.hasTrimmedJvm();
    List<String> problems = new ArrayList<>();
    for (Map.Entry<String, String> file : enclave.verdict.runtime().entrySet()) {
      String name = file.getKey();
      Path original = jdk.resolve(name.substring("runtime/".length()));
      if (GENETS_FILE.matcher(name).matches()
          || file.getValue().equals(Sha256.orEmpty(original))
          || (trimmed
              && name.matches("runtime/lib/\\w+\\.so")
              && ErasedLibrary.isMadeFrom(enclave.folder.resolve(name), original))) {
        continue;
      }
      problems.add(
          name
              + " is not the JDK's."
              + (trimmed && name.endsWith("/libjvm.so")
                  ? " Give the home that genet jvm prints, built for the same compiler with the same g++."
                  : ""));
    }
    return problems;
  }

  private static final class Tally {
    long identical;
    long woven;
    long trapped;
    final List<String> cut = new ArrayList<>();
    final List<String> watched = new ArrayList<>();
    final List<String> simplified = new ArrayList<>();
    final List<String> notCompared = new ArrayList<>();
    final List<String> problems = new ArrayList<>();

    void compareOwn(ClassFile type, String file, int release) throws IOException {
      if (Tracking.isSettings(type)) {
        return;
      }
      boolean tracker = Tracking.isTracker(type);
      try (InputStream own =
          JdkComparison.class.getResourceAsStream("/" + (tracker ? Tracking.fileOf(type) : file))) {
        if (own == null
            || !new Tally()
                .compare(
                    type,
                    tracker
                        ? Tracking.link(own.readAllBytes(), release)
                        : link(type, own.readAllBytes()))
                .isEmpty()) {
          notCompared.add(type.name());
        }
      }
    }

    private static ClassFile link(ClassFile type, byte[] own) throws IOException {
      return type.name().matches(LINKED)
          ? ClassFile.parseRenamed(own, INTERNALS, text -> text)
          : ClassFile.parse(own);
    }

    List<String> compare(ClassFile type, ClassFile original) {
      List<String> differences =
          new ArrayList<>(
              Comparison.changedDeclarations(type, original, List.of(), member -> false));
      for (Member method : type.methods.keySet().stream().filter(original::declares).toList()) {
        Listing code = type.codeOf(method);
        if (code.isTrap()) {
          trapped++;
        } else if (Simplifications.include(method, code)) {
          simplified.add(method.toString());
        } else if (type.isWoven()
            && !Tracking.isTracker(type)
            && Lockstep.isWovenFrom(code, original.codeOf(method))) {
          woven++;
          if (code.isWatched()) {
            watched.add(method.toString());
          }
        } else if (!Lockstep.isCutFrom(code, original.codeOf(method))) {
          differences.add(method + " differs from the original.");
        } else if (code.isWatched()) {
          watched.add(method.toString());
        } else if (code.hasTraps()) {
          cut.add(method.toString());
        } else {
          identical++;
        }
      }
      return differences;
    }
  }
}
