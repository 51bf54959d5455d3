package dev.genet.internal.enclave;

import dev.genet.internal.codec.EnclaveCodecs;
import org.jspecify.annotations.Nullable;

/** The generated codecs that enclave.jar holds. */
final class PackedCodecs extends EnclaveCodecs {
  @Override
  protected byte @Nullable [] read(String path) {
    return Contents.JAR.getEntry(path) == null ? null : Contents.read(path);
  }
}
