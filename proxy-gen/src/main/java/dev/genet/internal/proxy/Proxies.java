package dev.genet.internal.proxy;

import dev.genet.internal.host.ProxyMarker;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Door;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Configuration;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Generates the classes of host.jar that take the place of the application's. */
public final class Proxies {
  static final String MARKER_CONSTRUCTOR = "(" + Type.getDescriptor(ProxyMarker.class) + ")V";

  private Proxies() {}

  /** Returns class files by internal name. A door's number is its place in {@code doors}. */
  public static SortedMap<String, byte[]> generate(
      Configuration configuration, List<Door> doors, List<Door> closed, Diagnostics diagnostics) {
    SortedMap<String, byte[]> classes = new TreeMap<>();
    for (ClassInfo entry : configuration.entryClasses()) {
      classes.put(entry.name(), new ProxyWriter(configuration, entry, doors).write(closed));
      for (ClassInfo parent : entry.lineage()) {
        if (parent.isPlatform()) {
          checkPlatformParent(entry, parent, diagnostics);
          break;
        }
        if (!configuration.isEntry(parent)) {
          classes.put(parent.name(), OpenedSuperclass.of(parent));
        }
      }
    }
    return classes;
  }

  /** Adds the constructor that does nothing, by which proxies come into being. */
  static void addMarkerConstructor(ClassVisitor out, ClassInfo type) {
    int access = Opcodes.ACC_PROTECTED | Opcodes.ACC_SYNTHETIC;
    MethodVisitor code =
        out.visitMethod(access, MethodInfo.CONSTRUCTOR, MARKER_CONSTRUCTOR, null, null);
    code.visitCode();
    callSuper(code, type);
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(2, 2);
    code.visitEnd();
  }

  static void callSuper(MethodVisitor code, ClassInfo type) {
    boolean platform = type.lineage().get(1).isPlatform();
    code.visitVarInsn(Opcodes.ALOAD, 0);
    if (!platform) {
      code.visitInsn(Opcodes.ACONST_NULL);
    }
    code.visitMethodInsn(
        Opcodes.INVOKESPECIAL,
        type.node().superName,
        MethodInfo.CONSTRUCTOR,
        platform ? "()V" : MARKER_CONSTRUCTOR,
        false);
  }

  private static void checkPlatformParent(
      ClassInfo entry, ClassInfo parent, Diagnostics diagnostics) {
    MethodInfo constructor = parent.declared("<init>()V");
    if (constructor == null || !constructor.has(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) {
      diagnostics.error(
          entry,
          "extends "
              + parent
              + ", which has no constructor without parameters, so no proxy can be made. Hold the "
              + parent
              + " in a field instead.");
    }
  }
}
