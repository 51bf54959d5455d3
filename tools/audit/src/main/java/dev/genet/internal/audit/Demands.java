package dev.genet.internal.audit;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an auditor asks of a folder, beyond its being as it was signed.
 *
 * @param signer a file with the certificate that must have signed it
 * @param release whether to refuse a development key and insecure options
 * @param original the class path to compare its code with
 * @param jdk the JDK to compare its own with; with an {@code original}, the running one serves if
 *     it is the same
 */
public record Demands(
    @Nullable Path signer, boolean release, @Nullable List<Path> original, @Nullable Path jdk) {
  private static final String DEVELOPMENT_KEY = "CN=Genet development key ";

  /**
   * The keys of its JSON are these names. {@code lacks} has the protections that a release goes
   * without. {@code problems} is empty if all demands are met.
   */
  public record Finding(
      String signer,
      boolean signerPinned,
      int files,
      @Nullable SgxIdentity sgx,
      @Nullable Comparison comparison,
      @Nullable JdkComparison jdkComparison,
      EnclaveImage.@Nullable Identity image,
      @Nullable List<String> lacks,
      List<String> problems) {
    Finding in(EnclaveImage.Identity found, List<String> ofImage) {
      List<String> all = Stream.concat(ofImage.stream(), problems.stream()).toList();
      return new Finding(
          signer, signerPinned, files, sgx, comparison, jdkComparison, found, lacks, all);
    }

    public List<String> summary() {
      List<String> lines = new ArrayList<>(image == null ? List.of() : image.summary());
      lines.add("All " + files + " files are as signed by " + signer + ".");
      lines.add(
          signerPinned
              ? "That is the signer that you named."
              : "Anyone could have signed: the folder names its own signer. Give the certificate that you expect.");
      lines.add("The JVM's module image holds the classes of enclave.jar, and no others.");
      lines.addAll(sgx == null ? List.of() : sgx.summary());
      if (jdkComparison != null) {
        lines.addAll(summaryOf(jdkComparison));
      } else {
        lines.add(
            "Its JDK and class-data archive were not compared with an original. Give the JDK that it was built with, or for a trimmed JVM the home that genet jvm prints.");
      }
      if (comparison != null) {
        lines.add(comparison.identical() + " methods are the original's.");
        lines.addAll(summaryOfWoven(comparison.woven(), ""));
        comparison.guarded().forEach(name -> lines.add("rewritten to guard reflection: " + name));
        comparison
            .guardedDefaults()
            .forEach(name -> lines.add("rewritten to guard defaults: " + name));
        comparison.trapped().forEach(name -> lines.add("replaced by a trap: " + name));
        comparison.generated().forEach(name -> lines.add("generated: " + name));
      }
      lines.addAll(summaryOfLacks());
      return lines;
    }

    public List<String> summaryOfLacks() {
      if (lacks == null) {
        return List.of();
      }
      return lacks.isEmpty()
          ? List.of(
              "It is built for SGX, tracks taint, and has a shield for each entry class. Only a verified quote shows that hardware runs it.")
          : lacks.stream().map(lack -> "This release lacks " + lack).toList();
    }

    private static List<String> summaryOfWoven(long methods, String whose) {
      return methods == 0
          ? List.of()
          : List.of(
              methods
                  + " methods"
                  + whose
                  + " are the original's with tracking code between. That code leaves their operands alone. Whether it tracks correctly was not checked.");
    }

    private static List<String> summaryOf(JdkComparison jdk) {
      List<String> lines = new ArrayList<>();
      lines.add(
          "Of the JDK's methods, %d are the original's, %d have traps in place of branches, and %d are only traps."
              .formatted(jdk.identical(), jdk.cut().size(), jdk.trapped()));
      lines.addAll(summaryOfWoven(jdk.woven(), " of the JDK"));
      lines.add(
          jdk.archiveRebuilt()
              ? "The class-data archive is what that JDK makes of the module image."
              : "The class-data archive was not rebuilt.");
      lines.add(
          jdk.notCompared().isEmpty()
              ? "Genet's runtime is that of this tool."
              : jdk.notCompared().size()
                  + " classes of Genet's runtime are not those of this tool. Verify with the release that built it.");
      jdk.simplified()
          .forEach(name -> lines.add("replaced by a simpler method of Genet's: " + name));
      jdk.watched().forEach(name -> lines.add("rewritten to call Genet first: " + name));
      return lines;
    }
  }

  /** Of a tar file from {@code genet image}. */
  public Finding checkImage(Path tar) {
    return EnclaveImage.check(tar, this);
  }

  public Finding check(Path folder) {
    String expected = signer == null ? null : fingerprintIn(signer);
    Verdict verdict = FolderVerifier.verify(folder);
    List<String> problems = new ArrayList<>(verdict.problems());
    Comparison comparison = null;
    JdkComparison jdkComparison = null;
    SgxIdentity sgx = null;
    List<String> lacks = null;
    if (problems.isEmpty()) {
      Enclave enclave = Enclave.open(folder, verdict);
      lacks = release ? Protections.lackingIn(enclave) : null;
      problems.addAll(ModuleImage.problemsOf(enclave));
      problems.addAll(enclave.jail.problems());
      problems.addAll(new GeneratedClasses(enclave).problems());
      problems.addAll(HostJar.problemsOf(enclave));
      sgx = checkGramine(enclave, problems);
      if (release && enclave.origin.rulesNamed("sgxKey").contains("development")) {
        problems.add("A release cannot have a development key for SGX. Partition with --sgx-key.");
      }
      Path trusted = problems.isEmpty() ? jdkFor(enclave) : null;
      jdkComparison = trusted == null ? null : JdkComparison.of(enclave, trusted);
      problems.addAll(jdkComparison == null ? List.of() : jdkComparison.problems());
      comparison = original == null ? null : Comparison.of(enclave, original, trusted);
      problems.addAll(comparison == null ? List.of() : comparison.problems());
      for (String option : release ? enclave.insecureOptions() : List.<String>of()) {
        problems.add("A release cannot have " + option + ". Remove it from genet.xml.");
      }
    }
    if (release && verdict.signer().startsWith(DEVELOPMENT_KEY)) {
      problems.add("A release cannot be signed with a development key. Sign it from a keystore.");
    }
    if (!verdict.problems().isEmpty()) {
      problems.add("Restore the folder, or run genet partition again.");
    } else if (expected != null && !verdict.signer().endsWith(" " + expected + ")")) {
      problems.add(
          "It is signed by "
              + verdict.signer()
              + ", and not by the certificate in "
              + signer
              + ".");
    }
    return new Finding(
        verdict.signer(),
        expected != null,
        verdict.files(),
        sgx,
        comparison,
        jdkComparison,
        null,
        lacks,
        problems);
  }

  private static @Nullable SgxIdentity checkGramine(Enclave enclave, List<String> problems) {
    boolean sgx = enclave.jail.backend().equals("sgx");
    if (!sgx && !enclave.jail.backend().equals("gramine-direct")) {
      return null;
    }
    try {
      GramineManifest manifest = GramineManifest.in(enclave.folder, sgx);
      problems.addAll(manifest.problemsWith(enclave));
      return sgx ? SgxIdentity.of(enclave.folder, manifest, problems) : null;
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      problems.add("Gramine's files cannot be read (" + e + ").");
      return null;
    }
  }

  private @Nullable Path jdkFor(Enclave enclave) {
    if (jdk != null && !JdkComparison.isMadeFrom(enclave, jdk)) {
      throw new AuditException(
          jdk
              + " is not the JDK that the enclave was built with. genet inspect names that one. [GEN803]");
    }
    Path running = Path.of(System.getProperty("java.home"));
    return jdk == null
            && original != null
            && !enclave.origin.hasTrimmedJvm()
            && JdkComparison.isMadeFrom(enclave, running)
        ? running
        : jdk;
  }

  private static String fingerprintIn(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] encoded = CertificateFactory.getInstance("X.509").generateCertificate(in).getEncoded();
      return Sha256.of(encoded);
    } catch (IOException | CertificateException e) {
      throw new AuditException(
          file + " holds no certificate (" + e + "). Make one with keytool -exportcert. [GEN803]");
    }
  }
}
