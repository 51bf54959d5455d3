package dev.genet.system.audit;

import dev.genet.internal.partitioner.sign.DigestList;
import dev.genet.internal.partitioner.sign.SigningKeys;
import dev.genet.kit.harness.Jars;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A signer's keystore, with which a test can also sign an output folder that it has changed. */
record ReleaseKey(Path keystore, Path password) {
  static ReleaseKey in(Path folder) throws IOException {
    return new ReleaseKey(
        Jars.addKey(folder.resolve("keys.p12"), "release", "RSA"),
        Files.writeString(folder.resolve("password"), Jars.PASSWORD));
  }

  /** For {@code genet partition}. */
  String[] options() {
    return new String[] {"--keystore", keystore.toString(), "--password-file", password.toString()};
  }

  void signJarAgain(Path output) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(output.resolve("enclave.jar"))) {
      Files.delete(jar.getPath("META-INF/GENET.SF"));
      Files.delete(jar.getPath("META-INF/GENET.RSA"));
      Files.writeString(jar.getPath("META-INF/MANIFEST.MF"), "Manifest-Version: 1.0\n");
    }
    Jars.sign(output.resolve("enclave.jar"), keystore, "release", "GENET");
  }

  void signFolderAgain(Path output) throws IOException {
    Files.delete(output.resolve(DigestList.LIST));
    Files.delete(output.resolve(DigestList.SIGNATURE));
    DigestList.write(output, SigningKeys.choose(keystore, null, password, Optional::empty));
  }
}
