package dev.genet.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.partitioner.sign.DigestList;
import dev.genet.internal.partitioner.sign.SigningKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Gives an enclave's JVM an option that no rule of genet.xml would. */
final class JvmOptionsFile {
  private JvmOptionsFile() {}

  /** Signs the folder again. Both options are as long, since Gramine knows the file's size. */
  static void replace(Path output, String option, String replacement) throws IOException {
    Path options = output.resolve("runtime/genet/jvm-options.txt");
    assertThat(Files.readAllLines(options)).contains(option);
    assertThat(replacement).hasSameSizeAs(option);
    String before = DigestList.digestOf(options);
    Files.writeString(options, Files.readString(options).replace(option, replacement));
    Path manifest = output.resolve("runtime/gramine/enclave.manifest");
    if (Files.exists(manifest)) {
      Files.writeString(
          manifest, Files.readString(manifest).replace(before, DigestList.digestOf(options)));
    }
    Files.delete(output.resolve(DigestList.LIST));
    Files.delete(output.resolve(DigestList.SIGNATURE));
    DigestList.write(output, SigningKeys.choose(null, null, null, Optional::empty));
  }
}
