package dev.genet.internal.proxy;

import dev.genet.internal.host.ProxyMarker;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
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

  /**
   * Returns class files by internal name. An entry method's number is its place in {@code
   * entryMethods}.
   */
  public static SortedMap<String, byte[]> generate(
      Program program,
      Configuration configuration,
      List<BoundaryMethod> entryMethods,
      List<BoundaryMethod> closed,
      Diagnostics diagnostics) {
    SortedMap<String, byte[]> classes = new TreeMap<>();
    for (ClassInfo entry : configuration.entryClasses()) {
      classes.put(entry.name(), new ProxyWriter(configuration, entry, entryMethods).write(closed));
      for (ClassInfo parent : entry.lineage()) {
        if (isUnchanged(parent, configuration)) {
          checkUnchangedParent(entry, parent, diagnostics);
          break;
        }
        if (!configuration.isEntry(parent)) {
          classes.put(parent.name(), OpenedSuperclass.of(parent, configuration));
        }
      }
    }
    classes.putAll(Redirects.apply(program, configuration, classes, diagnostics));
    for (ClassInfo type : configuration.frameworks().hostClasses()) {
      classes.put(type.name(), type.container().read(type.name() + ".class"));
    }
    return classes;
  }

  /** Adds the constructor that does nothing, by which proxies come into being. */
  static void addMarkerConstructor(ClassVisitor out, ClassInfo type, Configuration configuration) {
    int access = Opcodes.ACC_PROTECTED | Opcodes.ACC_SYNTHETIC;
    MethodVisitor code =
        out.visitMethod(access, MethodInfo.CONSTRUCTOR, MARKER_CONSTRUCTOR, null, null);
    code.visitCode();
    beginConstructor(code, type, configuration);
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(2, 2);
    code.visitEnd();
  }

  /** Runs none of the application's constructors. */
  static void beginConstructor(MethodVisitor code, ClassInfo type, Configuration configuration) {
    boolean unchanged = isUnchanged(type.lineage().get(1), configuration);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    if (!unchanged) {
      code.visitInsn(Opcodes.ACONST_NULL);
    }
    code.visitMethodInsn(
        Opcodes.INVOKESPECIAL,
        type.node().superName,
        MethodInfo.CONSTRUCTOR,
        unchanged ? "()V" : MARKER_CONSTRUCTOR,
        false);
    ClassInfo adapter = configuration.frameworks().adapterOf(type);
    if (adapter != null && configuration.isEntry(type)) {
      new AdapterLink(type, adapter).make(code);
    }
  }

  /** Whether the host has this superclass as it is, whatever host.jar holds. */
  private static boolean isUnchanged(ClassInfo parent, Configuration configuration) {
    return parent.isPlatform() || configuration.frameworks().supplies(parent);
  }

  private static void checkUnchangedParent(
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
