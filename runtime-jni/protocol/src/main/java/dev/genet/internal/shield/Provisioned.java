package dev.genet.internal.shield;

import dev.genet.EnclaveException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds what the owner granted. Keys and secrets are apart, so that a key gives up its bytes to
 * nobody.
 */
public final class Provisioned {
  /** For runs outside an enclave. The enclave's runtime clears it. */
  public static final String FOLDER_PROPERTY = "genet.insecureSecrets";

  private static volatile @Nullable Provisioned current;

  final Map<String, byte[]> keys;
  final Map<String, byte[]> secrets;

  Provisioned(Map<String, byte[]> keys, Map<String, byte[]> secrets) {
    this.keys = keys;
    this.secrets = secrets;
  }

  public void install() {
    current = this;
  }

  public static byte[] key(String name) {
    Provisioned granted = current;
    return granted == null
        ? KeyFile.fromConfiguredSource(name)
        : find(
            granted.keys,
            name,
            "key " + Redaction.quote(name) + ". Add it to the file of genet provision --keys.");
  }

  public static byte[] secret(String name) {
    Provisioned granted = current;
    if (granted != null) {
      return find(
          granted.secrets,
          name,
          "secret " + Redaction.quote(name) + ". Give it with genet provision --secret.");
    }
    String folder = System.getProperty(FOLDER_PROPERTY);
    if (folder == null) {
      throw new EnclaveException(
          "There is no source of secrets. Add <Owner> to genet.xml, or outside an enclave set -D"
              + FOLDER_PROPERTY
              + "=FOLDER. [GEN643]");
    }
    try {
      return Files.readAllBytes(Paths.get(folder, name));
    } catch (IOException e) {
      throw new EnclaveException("The secret " + name + " cannot be read: " + e + " [GEN643]", e);
    }
  }

  private static byte[] find(Map<String, byte[]> granted, String name, String missing) {
    byte[] bytes = granted.get(name);
    if (bytes == null) {
      throw new EnclaveException("The owner granted no " + missing + " [GEN643]");
    }
    return bytes.clone();
  }
}
