package dev.genet.internal.jvm;

import dev.genet.internal.host.Gramine;
import dev.genet.internal.model.config.Confinement;
import dev.genet.internal.model.config.Mount;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * The launcher's orders, {@code runtime/genet/jail.txt}; docs/formats.md describes them.
 *
 * @param signer the digest of the signer's public key, which outlasts a certificate
 * @param mrsigner for SGX, the only signer under which the launcher goes on
 * @param trusted the digests of each trusted mount's files
 */
public record JailPolicy(
    Grants grants,
    @Nullable Gramine gramine,
    String signer,
    @Nullable String mrsigner,
    Map<Mount, SortedMap<String, String>> trusted) {

  public void write(Path runtime) throws IOException {
    Confinement confinement = grants.configured().confinement();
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
    for (Capability capability : grants.uses()) {
      lines.add("uses " + capability);
      if (capability == Capability.SEALING) {
        lines.add("signer " + signer);
      }
    }
    if (grants.keyFile() != null) {
      lines.add("key-file " + grants.keyFile());
    }
    for (Mount mount : grants.mounts()) {
      lines.add((mount.readOnly() ? "read-only" : mount.type()) + " " + mount.spelling());
      if (mount.key() != null) {
        lines.add("key " + mount.key());
      }
      if (mount.formerKey() != null) {
        lines.add("former-key " + mount.formerKey());
      }
      filesOf(mount).forEach((name, digest) -> lines.add("file " + digest + " " + name));
    }
    Files.write(runtime.resolve("genet/jail.txt"), lines);
    Listing.writeForTrusted(grants.mounts(), runtime);
  }

  Map<String, String> filesOf(Mount mount) {
    Map<String, String> files = trusted.get(mount);
    return files == null ? Map.of() : files;
  }
}
