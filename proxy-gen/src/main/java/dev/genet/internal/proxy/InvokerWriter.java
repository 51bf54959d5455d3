package dev.genet.internal.proxy;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Schema;
import dev.genet.internal.wire.Invoker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Generates one side's {@link Invoker}: a switch over the methods' numbers, and for each method a
 * static one that unpacks its operands and calls it. That lies beside the method's class if
 * anything about the call is not public.
 */
public final class InvokerWriter {
  /** So that the JIT compiler takes each switch. */
  private static final int CASES = 256;

  private static final String BESIDE = "$Genet";
  private static final Type INVOKER = Type.getType(Invoker.class);
  private static final String UNPACKS = "([J[Ljava/lang/Object;)Ljava/lang/Object;";
  private static final String SWITCHES = "(I[J[Ljava/lang/Object;)Ljava/lang/Object;";

  private final String name;
  private final int version;
  private final Program classes;
  private final SortedMap<String, ClassWriter> files = new TreeMap<>();
  private final List<String> homes = new ArrayList<>();

  private InvokerWriter(String name, int version, Program classes) {
    this.name = name;
    this.version = version;
    this.classes = classes;
  }

  /** Returns class files by internal name. A shield is made in the place of its entry class. */
  public static SortedMap<String, byte[]> ofEnclave(Schema schema, Program classes) {
    return new InvokerWriter(
            Invoker.OF_ENCLAVE.replace('.', '/'),
            classes.jdk().target().classFileVersion(),
            classes)
        .write(schema.entryTargets(classes));
  }

  /** Likewise, or none if the enclave calls nothing. */
  public static SortedMap<String, byte[]> ofHost(Schema schema, Program classes) {
    List<BoundaryMethod> methods =
        schema.callbackMethods().stream().map(method -> method.in(classes)).toList();
    return methods.isEmpty()
        ? new TreeMap<>()
        : new InvokerWriter(schema.hostInvoker(), Opcodes.V1_8, classes).write(methods);
  }

  /** The class in whose package a generated one must be, if any. */
  public static Optional<String> neighbourOf(String generated) {
    int end = generated.lastIndexOf(BESIDE);
    return end < 0 ? Optional.empty() : Optional.of(generated.substring(0, end));
  }

  private SortedMap<String, byte[]> write(List<BoundaryMethod> methods) {
    ClassWriter root = classNamed(name);
    GeneratorAdapter constructor =
        new GeneratorAdapter(
            Opcodes.ACC_PUBLIC, Method.getMethod("void <init>()"), null, null, root);
    constructor.loadThis();
    constructor.invokeConstructor(INVOKER, Method.getMethod("void <init>()"));
    constructor.returnValue();
    constructor.endMethod();
    methods.forEach(this::writeCall);

    int groups = (methods.size() + CASES - 1) / CASES;
    GeneratorAdapter invoke =
        new GeneratorAdapter(Opcodes.ACC_PUBLIC, new Method("invoke", SWITCHES), null, null, root);
    invoke.loadArg(0);
    invoke.push(CASES);
    invoke.visitInsn(Opcodes.IDIV);
    writeSwitch(
        invoke,
        0,
        groups,
        group -> {
          invoke.loadArgs();
          invoke.invokeStatic(Type.getObjectType(name), new Method("group" + group, SWITCHES));
        });
    for (int group = 0; group < groups; group++) {
      GeneratorAdapter code =
          new GeneratorAdapter(
              Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC,
              new Method("group" + group, SWITCHES),
              null,
              null,
              root);
      code.loadArg(0);
      writeSwitch(
          code,
          group * CASES,
          Math.min(methods.size(), (group + 1) * CASES),
          number -> {
            code.loadArgs(1, 2);
            code.invokeStatic(
                Type.getObjectType(homes.get(number)), new Method("call" + number, UNPACKS));
          });
    }
    SortedMap<String, byte[]> written = new TreeMap<>();
    files.forEach((file, out) -> written.put(file, out.toByteArray()));
    return written;
  }

  /** The runtime has checked the number, so any other gives null. */
  private static void writeSwitch(GeneratorAdapter code, int first, int end, IntConsumer call) {
    Label other = new Label();
    Label[] cases = Stream.generate(Label::new).limit(end - first).toArray(Label[]::new);
    if (cases.length == 0) {
      code.pop();
    } else {
      code.visitTableSwitchInsn(first, end - 1, other, cases);
    }
    for (int i = 0; i < cases.length; i++) {
      code.mark(cases[i]);
      frame(code);
      call.accept(first + i);
      code.returnValue();
    }
    code.mark(other);
    frame(code);
    code.visitInsn(Opcodes.ACONST_NULL);
    code.returnValue();
    code.endMethod();
  }

  private static void frame(GeneratorAdapter code) {
    code.getDelegate().visitFrame(Opcodes.F_SAME, 0, null, 0, null);
  }

  private void writeCall(BoundaryMethod called) {
    MethodInfo method = called.method();
    boolean isPublic = isPublic(called);
    boolean viaAccessor = Accessors.isNeededFor(called);
    ClassInfo owner =
        isPublic || viaAccessor || method.owner().isPlatform() ? called.entry() : method.owner();
    String home =
        isPublic ? name : owner.name() + BESIDE + name.substring(name.lastIndexOf('/') + 1);
    GeneratorAdapter code =
        new GeneratorAdapter(
            Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC,
            new Method("call" + homes.size(), UNPACKS),
            null,
            null,
            classNamed(home));
    homes.add(home);
    OperandCode operands = new OperandCode(code);
    Type result = Type.getReturnType(method.descriptor());
    if (OperandCode.isPrimitive(result)) {
      code.loadArg(0);
      code.push(0);
    }
    if (method.isConstructor() && !viaAccessor) {
      code.newInstance(Type.getObjectType(owner.name()));
      code.dup();
    }
    List<Type> types = Accessors.operandsOf(method, owner);
    for (int slot = 0, bits = 0; slot < types.size(); slot++) {
      Type type = types.get(slot);
      boolean primitive = OperandCode.isPrimitive(type);
      code.loadArg(primitive ? 0 : 1);
      code.push(primitive ? bits++ : slot);
      code.arrayLoad(primitive ? Type.LONG_TYPE : type);
      if (primitive) {
        operands.narrow(type);
      } else {
        code.checkCast(type);
      }
    }
    if (viaAccessor) {
      code.invokeStatic(Type.getObjectType(owner.name()), Accessors.of(called));
    } else {
      Accessors.invoke(code, owner, method);
    }
    if (OperandCode.isPrimitive(result)) {
      operands.widen(result);
      code.arrayStore(Type.LONG_TYPE);
    }
    if (result.getSort() < Type.ARRAY && !method.isConstructor()) {
      code.visitInsn(Opcodes.ACONST_NULL);
    }
    code.returnValue();
    code.endMethod();
  }

  private boolean isPublic(BoundaryMethod called) {
    return called.method().has(Opcodes.ACC_PUBLIC)
        && Accessors.operandsOf(called.method(), called.entry()).stream()
            .map(type -> type.getSort() == Type.ARRAY ? type.getElementType() : type)
            .filter(type -> type.getSort() == Type.OBJECT)
            .map(type -> classes.find(type.getInternalName()))
            .allMatch(type -> type == null || type.has(Opcodes.ACC_PUBLIC))
        && called.entry().has(Opcodes.ACC_PUBLIC);
  }

  private ClassWriter classNamed(String file) {
    return files.computeIfAbsent(
        file,
        key -> {
          ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
          out.visit(
              version,
              Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC,
              file,
              null,
              file.equals(name) ? INVOKER.getInternalName() : "java/lang/Object",
              null);
          return out;
        });
  }
}
