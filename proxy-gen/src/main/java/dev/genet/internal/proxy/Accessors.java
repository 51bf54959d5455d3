package dev.genet.internal.proxy;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Schema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Adds a static method to an entry class for each entry method that no other class may call, as
 * compilers did for nested classes before Java 11.
 */
public final class Accessors {
  private static final String PREFIX = "genet$access$";

  private Accessors() {}

  /** Replaces those of the shredded classes that need any. */
  public static void addTo(Map<String, byte[]> shredded, Schema schema, Program classes) {
    schema.entryTargets(classes).stream()
        .filter(Accessors::isNeededFor)
        .collect(Collectors.groupingBy(BoundaryMethod::entry))
        .forEach(
            (entry, hidden) -> {
              ClassReader in = new ClassReader(Objects.requireNonNull(shredded.get(entry.name())));
              ClassWriter out = new ClassWriter(in, ClassWriter.COMPUTE_MAXS);
              in.accept(out, 0);
              hidden.forEach(called -> write(out, called));
              shredded.put(entry.name(), out.toByteArray());
            });
  }

  static boolean isNeededFor(BoundaryMethod called) {
    return called.method().has(Opcodes.ACC_PRIVATE);
  }

  static Method of(BoundaryMethod called) {
    MethodInfo method = called.method();
    return new Method(
        PREFIX
            + (method.isConstructor()
                ? "new"
                : (method.isStatic() ? "static$" : "") + method.name()),
        method.isConstructor()
            ? Type.getObjectType(called.entry().name())
            : Type.getReturnType(method.descriptor()),
        operandsOf(method, called.entry()).toArray(Type[]::new));
  }

  /** Any receiver, and then the parameters. */
  static List<Type> operandsOf(MethodInfo method, ClassInfo receiver) {
    return Stream.concat(
            method.isStatic() || method.isConstructor()
                ? Stream.empty()
                : Stream.of(Type.getObjectType(receiver.name())),
            Stream.of(Type.getArgumentTypes(method.descriptor())))
        .toList();
  }

  static void invoke(MethodVisitor code, ClassInfo owner, MethodInfo method) {
    int opcode = owner.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
    if (method.isStatic()) {
      opcode = Opcodes.INVOKESTATIC;
    } else if (!method.isVirtual()) {
      opcode = Opcodes.INVOKESPECIAL;
    }
    code.visitMethodInsn(
        opcode, owner.name(), method.name(), method.descriptor(), owner.isInterface());
  }

  private static void write(ClassVisitor out, BoundaryMethod called) {
    GeneratorAdapter code =
        new GeneratorAdapter(
            Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC, of(called), null, null, out);
    if (called.method().isConstructor()) {
      code.newInstance(Type.getObjectType(called.entry().name()));
      code.dup();
    }
    code.loadArgs();
    invoke(code, called.entry(), called.method());
    code.returnValue();
    code.endMethod();
  }
}
