package dev.genet.internal.proxy;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.MethodNode;

/** The code that ties a proxy to its adapter, which answers the framework's calls in its place. */
record AdapterLink(ClassInfo entry, ClassInfo adapter) {
  private static final String FIELD = "genet$adapter";

  void declare(ClassVisitor proxy) {
    int access =
        Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC | Opcodes.ACC_FINAL | Opcodes.ACC_TRANSIENT;
    proxy.visitField(access, FIELD, type().getDescriptor(), null, null);
  }

  /** For a constructor, once it has called its superclass's. */
  void make(MethodVisitor code) {
    MethodInfo constructor =
        adapter.methods().stream().filter(MethodInfo::isConstructor).findFirst().orElseThrow();
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitTypeInsn(Opcodes.NEW, adapter.name());
    code.visitInsn(Opcodes.DUP);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitMethodInsn(
        Opcodes.INVOKESPECIAL, adapter.name(), constructor.name(), constructor.descriptor(), false);
    code.visitFieldInsn(Opcodes.PUTFIELD, entry.name(), FIELD, type().getDescriptor());
  }

  boolean answers(MethodInfo method) {
    MethodInfo own = adapter.resolveMethod(method.signature());
    return own != null
        && !own.owner().isPlatform()
        && own.isVirtual()
        && own.has(Opcodes.ACC_PUBLIC)
        && method.isVirtual();
  }

  MethodNode withBody(MethodNode declaration) {
    GeneratorAdapter code =
        new GeneratorAdapter(declaration, declaration.access, declaration.name, declaration.desc);
    code.loadThis();
    code.getField(Type.getObjectType(entry.name()), FIELD, type());
    code.loadArgs();
    code.invokeVirtual(type(), new Method(declaration.name, declaration.desc));
    code.returnValue();
    code.visitMaxs(0, 0);
    return declaration;
  }

  private Type type() {
    return Type.getObjectType(adapter.name());
  }
}
