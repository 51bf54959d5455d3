package dev.genet.internal.proxy;

import dev.genet.internal.host.ProxyMarker;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.HostSide;
import dev.genet.internal.model.plan.Operation;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
      HostSide host, List<Operation> entryMethods, Program classes) {
    Map<String, SortedMap<Integer, Operation>> numbered = new HashMap<>();
    for (int number = 0; number < entryMethods.size(); number++) {
      Operation method = entryMethods.get(number);
      numbered.computeIfAbsent(method.type(), entry -> new TreeMap<>()).put(number, method);
    }
    SortedMap<String, byte[]> files = new TreeMap<>();
    for (String entry : host.proxies().keySet()) {
      files.put(
          entry,
          new ProxyWriter(host, classes, entry)
              .write(numbered.getOrDefault(entry, Collections.emptySortedMap())));
    }
    host.opened().forEach(name -> files.put(name, OpenedSuperclass.of(classes, name, host)));
    Redirects redirects = new Redirects(classes, host.detours());
    for (String name : host.redirected()) {
      byte[] opened = files.get(name);
      files.put(name, redirects.rewrite(opened != null ? opened : originalOf(classes, name)));
    }
    host.integrationClasses().forEach(name -> files.put(name, originalOf(classes, name)));
    return files;
  }

  /** The host has a class as its JAR does, and not as it is lowered for the enclave. */
  static byte[] originalOf(Program classes, String name) {
    return Objects.requireNonNull(classes.containerOf(name)).read(name + ".class");
  }

  /** Adds the constructor that does nothing, by which proxies come into being. */
  static void addMarkerConstructor(
      ClassVisitor out, ClassInfo type, HostSide host, Program classes) {
    int access = Opcodes.ACC_PROTECTED | Opcodes.ACC_SYNTHETIC;
    MethodVisitor code =
        out.visitMethod(access, MethodInfo.CONSTRUCTOR, MARKER_CONSTRUCTOR, null, null);
    code.visitCode();
    beginConstructor(code, type, host, classes);
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(2, 2);
    code.visitEnd();
  }

  /** Runs none of the application's constructors. */
  static void beginConstructor(MethodVisitor code, ClassInfo type, HostSide host, Program classes) {
    String parent = type.node().superName;
    boolean unchanged = !host.proxies().containsKey(parent) && !host.opened().contains(parent);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    if (!unchanged) {
      code.visitInsn(Opcodes.ACONST_NULL);
    }
    code.visitMethodInsn(
        Opcodes.INVOKESPECIAL,
        parent,
        MethodInfo.CONSTRUCTOR,
        unchanged ? "()V" : MARKER_CONSTRUCTOR,
        false);
    HostSide.Proxy proxy = host.proxies().get(type.name());
    if (proxy != null && proxy.adapter() != null) {
      new AdapterLink(type, classes.get(proxy.adapter())).make(code);
    }
  }
}
