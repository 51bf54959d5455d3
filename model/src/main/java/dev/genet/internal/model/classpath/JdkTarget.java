package dev.genet.internal.model.classpath;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.apache.commons.lang3.StringUtils;
import org.objectweb.asm.Opcodes;

/**
 * A version of the JDK that an enclave can run on, and all that the build knows of it beforehand.
 * Each has a folder of resources. What differs between the builds of one version is asked of that
 * JDK itself, and never of the JVM that runs Genet.
 */
public enum JdkTarget {
  JDK_17(17, Opcodes.V17);

  private final int release;
  private final int classFileVersion;

  @SuppressWarnings("ImmutableEnumChecker") // Only the constructor writes it.
  private final Properties facts = new Properties();

  JdkTarget(int release, int classFileVersion) {
    this.release = release;
    this.classFileVersion = classFileVersion;
    try (InputStream in = resource("facts.properties").openStream()) {
      facts.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** As {@code javac --release} takes it. */
  public int release() {
    return release;
  }

  /** The newest major version that its JVM loads. */
  public int classFileVersion() {
    return classFileVersion;
  }

  /** What the JDK does that its bytecode does not show. */
  public URL shreddingRules() {
    return resource("shredding.txt");
  }

  /** How taint moves where weaving would not do. */
  public URL flowRules() {
    return resource("flows.txt");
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

  /** Where its own copy of ASM is, with a slash at the end. */
  public String asmPackage() {
    return fact("asmPackage");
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

  private URL resource(String file) {
    return Objects.requireNonNull(JdkTarget.class.getResource("jdk" + release + "/" + file), file);
  }
}
