package dev.genet.internal.proxy;

import dev.genet.internal.enclave.CallbackSink;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.KeptCode;
import dev.genet.internal.model.plan.Schema;
import dev.genet.internal.wire.Callbacks;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Generates what the enclave's code gets in place of a callback. */
public final class StandIns {
  private static final Type SINK = Type.getType(CallbackSink.class);
  private static final Method SEND = Method.getMethod("void send(int, Object[])");
  private static final Method NO_RESULT = Method.getMethod("RuntimeException noResult(String)");

  private StandIns() {}

  /** The methods that a stand-in overrides, of those that {@code present} says the enclave has. */
  public static List<BoundaryMethod> methodsOf(ClassInfo callback, Predicate<MethodInfo> present) {
    return callback.supertypes().stream()
        .flatMap(type -> type.methods().stream())
        .filter(
            method ->
                method.owner().isPlatform() ? method.has(Opcodes.ACC_PUBLIC) : present.test(method))
        .map(MethodInfo::signature)
        .distinct()
        .map(callback::resolveMethod)
        .filter(Objects::nonNull)
        .filter(
            method ->
                method.isVirtual()
                    && !method.has(Opcodes.ACC_FINAL)
                    && !isOfObject(callback, method))
        .map(method -> new BoundaryMethod(callback, method))
        .toList();
  }

  public static boolean isOfObject(ClassInfo callback, MethodInfo method) {
    List<ClassInfo> lineage = callback.lineage();
    return lineage.get(lineage.size() - 1).declared(method.signature()) != null;
  }

  /** Returns class files by internal name. */
  public static SortedMap<String, byte[]> generate(
      Schema schema, KeptCode enclave, Program classes) {
    return generate(
        schema.callbacks().stream().map(classes::get).toList(),
        schema.callbackMethods().stream().map(queued -> queued.in(classes)).toList(),
        enclave::keeps,
        classes.jdk().target().classFileVersion());
  }

  /** A queued method's number is its place in {@code queued}. */
  static SortedMap<String, byte[]> generate(
      List<ClassInfo> callbacks,
      List<BoundaryMethod> queued,
      Predicate<MethodInfo> present,
      int version) {
    SortedMap<String, byte[]> classes = new TreeMap<>();
    for (ClassInfo callback : callbacks) {
      Type self =
          Type.getObjectType(
              Callbacks.standInOf(callback.toString(), callback.isPlatform()).replace('.', '/'));
      ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      out.visit(
          version,
          Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC,
          self.getInternalName(),
          null,
          callback.isInterface() ? "java/lang/Object" : callback.name(),
          callback.isInterface() ? new String[] {callback.name()} : null);
      out.visitField(Opcodes.ACC_PRIVATE, Callbacks.SINK_FIELD, SINK.getDescriptor(), null, null);
      methodsOf(callback, present)
          .forEach(entryMethod -> override(out, self, entryMethod, queued.indexOf(entryMethod)));
      classes.put(self.getInternalName(), out.toByteArray());
    }
    return classes;
  }

  private static void override(
      ClassVisitor out, Type self, BoundaryMethod entryMethod, int number) {
    GeneratorAdapter code =
        new GeneratorAdapter(
            Opcodes.ACC_PUBLIC,
            new Method(entryMethod.method().name(), entryMethod.method().descriptor()),
            null,
            null,
            out);
    if (number < 0) {
      code.push(entryMethod.toString());
      code.invokeStatic(SINK, NO_RESULT);
      code.throwException();
    } else {
      code.loadThis();
      code.getField(self, Callbacks.SINK_FIELD, SINK);
      code.push(number);
      code.loadArgArray();
      code.invokeVirtual(SINK, SEND);
      code.returnValue();
    }
    code.endMethod();
  }
}
