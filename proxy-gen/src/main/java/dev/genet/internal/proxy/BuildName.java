package dev.genet.internal.proxy;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Ties a proxy to its build, whose name is known only once the enclave is complete. */
public final class BuildName {
  static final String PLACEHOLDER = "dev.genet: the build's name";

  private BuildName() {}

  public static byte[] writtenInto(byte[] proxy, String name) {
    ClassNode type = new ClassNode();
    new ClassReader(proxy).accept(type, 0);
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof LdcInsnNode constant && PLACEHOLDER.equals(constant.cst)) {
          constant.cst = name;
        }
      }
    }
    ClassWriter named = new ClassWriter(0);
    type.accept(named);
    return named.toByteArray();
  }
}
