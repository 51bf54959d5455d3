package dev.genet.internal.model.code;

import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.SerialVersionUIDAdder;

/** Gives a rewritten serializable class the {@code serialVersionUID} that the original implies. */
public final class SerialVersion extends ClassVisitor {
  public static final String FIELD = "serialVersionUID";

  private final ClassInfo original;

  public SerialVersion(ClassVisitor next, ClassInfo original) {
    super(Opcodes.ASM9, next);
    this.original = original;
  }

  @Override
  public void visitEnd() {
    if (original.isSubtypeOf("java/io/Serializable")
        && !original.isInterface()
        && !original.isRecord()) {
      original
          .node()
          .accept(
              new SerialVersionUIDAdder(Opcodes.ASM9, null) {
                @Override
                protected void addSVUID(long version) {
                  int access =
                      Opcodes.ACC_PRIVATE
                          | Opcodes.ACC_STATIC
                          | Opcodes.ACC_FINAL
                          | Opcodes.ACC_SYNTHETIC;
                  SerialVersion.this.visitField(access, FIELD, "J", null, version).visitEnd();
                }
              });
    }
    super.visitEnd();
  }
}
