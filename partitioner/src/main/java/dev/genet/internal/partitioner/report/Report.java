package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.Diagnostic;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The contents of report.json, whose keys are these names. It holds no time and no path of the
 * machine, so that equal inputs give equal bytes.
 *
 * @param defaultUses for each default that genet.xml does not choose, the methods that use it
 * @param namedParts the algorithms, charsets and locales that are kept
 * @param total of the class path
 * @param allTold that, the platform, and the classes that the build generated
 * @param platform the JDK's modules, and Genet's runtime
 */
public record Report(
    int formatVersion,
    String backend,
    Housing housing,
    List<String> protection,
    Signer signer,
    String jdk,
    String jvm,
    Defaults defaults,
    Map<String, List<String>> defaultUses,
    List<String> namedParts,
    List<String> systemLibraries,
    List<String> entryClasses,
    List<String> entryMethods,
    List<String> notOffered,
    List<String> shields,
    List<String> callbackMethods,
    List<CallbackPlace> callbacks,
    List<String> sharedStatics,
    Taint taint,
    Size total,
    Size allTold,
    List<Size> classPath,
    List<Size> platform,
    Map<String, List<Size>> packages,
    List<HeavyCall> heavyCalls,
    List<Diagnostic> warnings,
    List<Duplicate> duplicateClasses,
    List<Missing> missingClasses,
    List<Lookup> unresolvedReflection,
    InputRules inputRules,
    List<String> inboundClasses,
    List<String> outboundClasses,
    List<String> settings,
    List<String> nativeLibraries,
    List<Resource> resources,
    KeptItems kept) {
  static final int VERSION = 2;

  public List<Size> libraries() {
    return Stream.concat(classPath.stream(), platform.stream()).toList();
  }

  /**
   * What the back end was given.
   *
   * @param gramine its version
   * @param uses what else it provides, as the jail's orders name it
   */
  public record Housing(
      @Nullable String gramine,
      @Nullable Sgx sgx,
      int product,
      int securityVersion,
      List<String> mounts,
      List<String> uses) {}

  /** What Gramine's signer computed. A build runs nothing on SGX. */
  public record Sgx(String mrenclave, String mrsigner, boolean developmentKey) {}

  public record Defaults(String locale, String zone, String charset) {}

  /**
   * What taint tracking covers.
   *
   * @param nativesWithoutModel each of these taints all that it can write
   */
  public record Taint(
      String mode,
      List<String> sources,
      List<String> declassifiers,
      List<String> nativesWithoutModel) {}

  public record Signer(String subject, String sha256, boolean development) {}

  /** Methods after are those that keep their code. */
  public record Size(
      String name, int classesBefore, int classesAfter, int methodsBefore, int methodsAfter) {}

  /**
   * A call into a library or the JDK.
   *
   * @param methods how many would lose their code without that of {@code to}, as modelled
   * @param own the user's method that makes the call, or that leads to it
   * @param place its file and line
   * @param rule the one that would leave {@code to} out, if any may
   */
  public record HeavyCall(
      String from,
      String to,
      int methods,
      @Nullable String own,
      @Nullable String place,
      @Nullable String rule) {}

  public record Duplicate(String name, String used, List<String> ignored) {}

  public record Missing(String name, List<String> referredToBy) {}

  public record Lookup(String site, String call) {}

  public record Resource(String name, String reason, @Nullable String by) {}
}
