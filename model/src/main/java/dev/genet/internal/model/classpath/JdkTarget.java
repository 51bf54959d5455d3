package dev.genet.internal.model.classpath;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.objectweb.asm.Opcodes;

/**
 * A version of the JDK that an enclave can run on, and all that the build knows of it beforehand.
 * Its resources are in folders, each of which holds for some versions. What differs between the
 * builds of one version is asked of that JDK itself, and never of the JVM that runs Genet.
 */
@SuppressWarnings("ImmutableEnumChecker") // Only the constructor writes the fields.
public enum JdkTarget {
  JDK_17(17, Opcodes.V17, "common", "until21", "jdk17"),
  JDK_21(21, Opcodes.V21, "common", "until21", "since21"),
  JDK_25(25, Opcodes.V25, "common", "since21", "jdk25");

  private final int release;
  private final int classFileVersion;
  private final List<String> folders;
  private final Properties facts = new Properties();

  JdkTarget(int release, int classFileVersion, String... folders) {
    this.release = release;
    this.classFileVersion = classFileVersion;
    this.folders = List.of(folders);
    for (URL file : resources("facts.properties")) {
      Properties added = new Properties();
      try (InputStream in = file.openStream()) {
        added.load(in);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      added.forEach(
          (name, value) -> facts.merge(name, value, (earlier, more) -> earlier + " " + more));
    }
  }

  public static Optional<JdkTarget> of(int release) {
    return Stream.of(values()).filter(target -> target.release == release).findFirst();
  }

  /** As in "17, 21 or 25". */
  public static String releases() {
    List<String> all = Stream.of(values()).map(target -> String.valueOf(target.release)).toList();
    return String.join(", ", all.subList(0, all.size() - 1)) + " or " + all.get(all.size() - 1);
  }

  /** As {@code javac --release} takes it. */
  public int release() {
    return release;
  }

  /** The newest major version that its JVM loads. */
  public int classFileVersion() {
    return classFileVersion;
  }

  /** What the JDK does that its bytecode does not show. The common file comes first. */
  public List<URL> shreddingRules() {
    return Stream.of("shredding.txt", "paths.txt")
        .flatMap(file -> resources(file).stream())
        .toList();
  }

  /** How taint moves where weaving would not do. The common file comes last. */
  public List<URL> flowRules() {
    List<URL> files = new ArrayList<>(resources("flows.txt"));
    Collections.reverse(files);
    return files;
  }

  /** The native libraries without which the JVM does not start, by their paths in the JDK. */
  public List<String> coreLibraries() {
    return list("coreLibraries");
  }

  /** The library with which the JVM verifies old class files. */
  public String verifierLibrary() {
    return fact("verifierLibrary");
  }

  /** The modules of which its rules name something. A JDK that jlink made may lack some. */
  public List<String> namedModules() {
    return list("namedModules");
  }

  /** An enclave that keeps any of these classes may make temporary files. */
  public List<String> temporaryFileClasses() {
    return list("temporaryFileClasses");
  }

  /** What the {@code java} command needs beyond the JVM. */
  public List<String> launcherFiles() {
    return list("launcherFiles");
  }

  /** The folders of its modules whose classes are bundles of locale data. */
  public List<String> localeDataFolders() {
    return list("localeDataFolders");
  }

  /** Where its own copy of ASM is, with a slash at the end. Empty if it has none. */
  public String asmPackage() {
    return fact("asmPackage");
  }

  /** The lowest bit of the identity hash in an object's mark word. */
  public int hashShift() {
    return Integer.parseInt(fact("hashShift"));
  }

  /** The lowest of four bits there that HotSpot leaves unused, beside the 21 above the hash. */
  public int labelShift() {
    return Integer.parseInt(fact("labelShift"));
  }

  /** Where the annotations are that HotSpot heeds, with a slash at the end. */
  public String annotationPackage() {
    return fact("annotationPackage");
  }

  /** The descriptor of the annotation on the methods that HotSpot may replace. */
  public String intrinsicAnnotation() {
    return "L" + annotationPackage() + "IntrinsicCandidate;";
  }

  /** The options of every enclave's JVM that no rule changes. */
  public List<String> enclaveOptions() {
    return list("enclaveOptions");
  }

  /** The options of a JVM that runs woven code. */
  public List<String> taintOptions() {
    return list("taintOptions");
  }

  /** More of those, which only a JVM with the C2 compiler knows. */
  public List<String> taintOptionsOfC2() {
    return list("taintOptionsOfC2");
  }

  private List<String> list(String name) {
    return List.of(StringUtils.split(fact(name)));
  }

  private String fact(String name) {
    return Objects.requireNonNull(facts.getProperty(name), name);
  }

  private List<URL> resources(String file) {
    return folders.stream()
        .map(folder -> JdkTarget.class.getResource(folder + "/" + file))
        .filter(Objects::nonNull)
        .toList();
  }
}
