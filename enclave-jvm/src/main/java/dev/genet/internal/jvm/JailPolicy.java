package dev.genet.internal.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.genet.internal.host.Gramine;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.config.Confinement;
import dev.genet.internal.model.config.Mount;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The launcher's orders, {@code runtime/genet/jail.txt}; docs/formats.md describes them.
 *
 * @param signer the digest of the signer's public key, which outlasts a certificate
 * @param mrsigner for SGX, the only signer under which the launcher goes on
 * @param trusted the digests of each trusted mount's files
 */
public record JailPolicy(
    Configuration configuration,
    @Nullable Gramine gramine,
    String signer,
    @Nullable String mrsigner,
    Map<Mount, SortedMap<String, String>> trusted) {

  /** {@code application} has the class files that are not the JDK's or Genet's. */
  public void write(Path runtime, ClassLibrary library, Collection<byte[]> application)
      throws IOException {
    Confinement confinement = configuration.confinement();
    List<String> lines = new ArrayList<>(List.of("genet-jail 1"));
    lines.add("backend " + confinement.backend());
    if (gramine != null) {
      lines.add("gramine " + gramine.version);
    }
    if (mrsigner != null) {
      lines.add("mrsigner " + mrsigner);
    }
    lines.add("product " + confinement.product());
    lines.add("security " + confinement.securityVersion());
    if (confinement.oldestSecurityVersion() > 0) {
      lines.add("oldest " + confinement.oldestSecurityVersion());
    }
    if (confinement.insecurePartialJail()) {
      lines.add("insecure partial-jail");
    }
    if (confinement.hasSealedMount() || keeps(library, "dev/genet/Sealing")) {
      lines.add("uses sealing");
      lines.add("signer " + signer);
    }
    if (makesTemporaryFiles(library, application)) {
      lines.add("uses temporary-files");
    }
    if (configuration.boundary().insecureKeyFile() != null) {
      lines.add("key-file " + configuration.boundary().insecureKeyFile());
    }
    for (Mount mount : confinement.mounts()) {
      lines.add((mount.readOnly() ? "read-only" : mount.type()) + " " + mount.spelling());
      if (mount.key() != null) {
        lines.add("key " + mount.key());
      }
      filesOf(mount).forEach((name, digest) -> lines.add("file " + digest + " " + name));
    }
    Files.write(runtime.resolve("genet/jail.txt"), lines);
    Listing.writeForTrusted(confinement.mounts(), runtime);
  }

  Map<String, String> filesOf(Mount mount) {
    Map<String, String> files = trusted.get(mount);
    return files == null ? Map.of() : files;
  }

  private static boolean makesTemporaryFiles(ClassLibrary library, Collection<byte[]> application) {
    return Stream.of("java/io/File$TempDirectory", "java/nio/file/TempFileHelper")
            .anyMatch(name -> keeps(library, name))
        || application.stream()
            .anyMatch(file -> new String(file, ISO_8859_1).contains("java.io.tmpdir"));
  }

  private static boolean keeps(ClassLibrary library, String name) {
    return library.modules().values().stream()
        .anyMatch(files -> files.containsKey(name + ".class"));
  }
}
