package dev.genet.internal.proxy;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Ties a proxy to its build, whose name is known only once the enclave is complete. */
public final class BuildName {
  static final String PLACEHOLDER = "dev.genet: the build's name";

  private BuildName() {}

  public static byte[] writtenInto(byte[] proxy, String name) {
    Remapper naming =
        new Remapper(Opcodes.ASM9) {
          @Override
          public Object mapValue(Object value) {
            return PLACEHOLDER.equals(value) ? name : value;
          }
        };
    ClassWriter named = new ClassWriter(0);
    new ClassReader(proxy).accept(new ClassRemapper(named, naming), 0);
    return named.toByteArray();
  }
}
