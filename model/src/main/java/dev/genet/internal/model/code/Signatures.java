package dev.genet.internal.model.code;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureVisitor;

/** Obfuscators leave malformed generic signatures, which the JVM loads without complaint. */
public final class Signatures {
  private Signatures() {}

  /** The signature of a class, method or field, or null if it has none that can be read. */
  public static @Nullable String wellFormed(@Nullable String signature) {
    try {
      if (signature != null) {
        new SignatureReader(signature).accept(new SignatureVisitor(Opcodes.ASM9) {});
      }
      return signature;
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      return null;
    }
  }
}
