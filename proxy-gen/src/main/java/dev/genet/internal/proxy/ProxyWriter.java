package dev.genet.internal.proxy;

import dev.genet.internal.host.Adapted;
import dev.genet.internal.host.Gate;
import dev.genet.internal.host.HostSubclasses;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.InheritedSignature;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.HostSide;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.wire.Boundary;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes one proxy: the entry class's declarations, with bodies that only call the {@link Gate}.
 */
final class ProxyWriter {
  private static final Type GATE = Type.getType(Gate.class);

  private static final Method GATE_OF =
      Method.getMethod(GATE.getClassName() + " of(Class, String)");
  private static final Method CONSTRUCT =
      Method.getMethod("Object construct(int, Object, long[], Object[])");
  private static final Method CALL = Method.getMethod("Object call(int, Object, long[], Object[])");

  private static final Method NOT_OFFERED = Method.getMethod("RuntimeException notOffered(String)");
  private static final Type ADAPTED = Type.getType(Adapted.class);
  private static final Method CONSTRUCT_ADAPTED =
      Method.getMethod(
          "Object construct(" + GATE.getClassName() + ", int, Object, long[], Object[])");
  private static final Method DRIVEN = Method.getMethod("RuntimeException driven(String)");
  private static final Method REFUSE_AS_RECEIVER =
      Method.getMethod("void refuseAsReceiver(Object, String)");
  private static final int HIDDEN = Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC;

  /** The enclave's method takes the lock. Here it would only hold up a notify. */
  private static final int ONLY_IN_ENCLAVE =
      Opcodes.ACC_SYNCHRONIZED | Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT;

  private final HostSide host;
  private final Program classes;
  private final HostSide.Proxy planned;
  private final ClassInfo entry;
  private final @Nullable ClassInfo adapter;
  private final Type self;

  ProxyWriter(HostSide host, Program classes, String name) {
    this.host = host;
    this.classes = classes;
    planned = Objects.requireNonNull(host.proxies().get(name));
    entry = classes.get(name);
    adapter = planned.adapter() == null ? null : classes.get(planned.adapter());
    self = Type.getObjectType(name);
  }

  /** Takes the class's own entry methods, by their numbers. */
  byte[] write(SortedMap<Integer, Operation> entryMethods) {
    ClassNode proxy = new ClassNode();
    entry.node().accept(proxy);
    proxy.version = Math.max(proxy.version & 0xffff, Opcodes.V1_8);
    // An abstract entry class stands for the subclasses that the enclave hands out.
    proxy.access &= ~Opcodes.ACC_ABSTRACT;
    proxy.attrs = null;
    proxy.methods.clear();
    proxy.fields.removeIf(field -> !isShown(field));
    proxy.visitField(
        HIDDEN | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL,
        Gate.FIELD,
        GATE.getDescriptor(),
        null,
        null);
    proxy.visitField(
        HIDDEN | Opcodes.ACC_TRANSIENT,
        Boundary.HANDLE_FIELD,
        "Ldev/genet/internal/host/Handle;",
        null,
        null);
    showInitialTexts(proxy);
    addInitializer(proxy);
    // Containers take a class's only constructor without being told, so most proxies add none.
    if (planned.extended() || adapter != null) {
      Proxies.addMarkerConstructor(proxy, entry, host, classes);
    }
    entryMethods.forEach(
        (number, offered) -> proxy.methods.add(forwarder(methodOf(offered), number)));
    planned
        .closed()
        .forEach(closed -> proxy.methods.add(refuser(methodOf(closed), GATE, NOT_OFFERED)));
    if (adapter != null) {
      addDrivenMethods(proxy, new AdapterLink(entry, adapter));
    }
    disarmFinalizer(proxy);
    // A container calls setters in the order of their declarations.
    Map<String, Integer> places = new HashMap<>();
    entry.lineage().stream()
        .sorted(Comparator.comparingInt(type -> type.lineage().size()))
        .flatMap(type -> type.methods().stream())
        .forEach(method -> places.putIfAbsent(method.signature(), places.size()));
    proxy.methods.sort(
        Comparator.comparing(method -> places.getOrDefault(method.name + method.desc, -1)));
    ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    proxy.accept(out);
    return out.toByteArray();
  }

  /** Private constants are the entry class's code as much as its methods are. */
  private static boolean isShown(FieldNode field) {
    return (field.access & Opcodes.ACC_STATIC) != 0
        && ((field.access & Opcodes.ACC_PRIVATE) == 0 || (field.access & Opcodes.ACC_FINAL) == 0);
  }

  /** Frameworks name their settings in static fields that are constants but for the modifier. */
  private void showInitialTexts(ClassNode proxy) {
    for (FieldNode shown : adapter == null ? List.<FieldNode>of() : proxy.fields) {
      FieldInfo field = entry.resolveField(shown.name, shown.desc);
      if (field != null && shown.value == null) {
        shown.value = field.initialText();
      }
    }
  }

  private void addDrivenMethods(ClassNode proxy, AdapterLink link) {
    link.declare(proxy);
    for (Operation driven : planned.driven()) {
      MethodInfo method = methodOf(driven);
      proxy.methods.add(
          link.answers(method)
              ? link.withBody(declarationOf(method))
              : refuser(method, ADAPTED, DRIVEN));
    }
  }

  private MethodInfo methodOf(Operation operation) {
    return operation.method().methodIn(classes);
  }

  private void addInitializer(ClassNode proxy) {
    GeneratorAdapter code =
        new GeneratorAdapter(
            Opcodes.ACC_STATIC, new Method(MethodInfo.INITIALIZER, "()V"), null, null, proxy);
    code.push(self);
    code.push(BuildName.PLACEHOLDER);
    code.invokeStatic(GATE, GATE_OF);
    code.putStatic(self, Gate.FIELD, GATE);
    CompanionField.initialize(code, entry, host);
    code.returnValue();
    code.endMethod();
  }

  /** An inherited finalizer would run on the proxy's empty fields. */
  private void disarmFinalizer(ClassNode proxy) {
    MethodInfo finalizer = entry.resolveMethod("finalize()V");
    if (finalizer != null && !finalizer.owner().isPlatform()) {
      MethodVisitor code =
          proxy.visitMethod(
              Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC, "finalize", "()V", null, null);
      code.visitInsn(Opcodes.RETURN);
      code.visitMaxs(0, 1);
    }
  }

  private MethodNode forwarder(MethodInfo method, int number) {
    MethodNode forwarder = declarationOf(method);
    GeneratorAdapter code =
        new GeneratorAdapter(forwarder, forwarder.access, forwarder.name, forwarder.desc);
    if (method.isConstructor()) {
      Proxies.beginConstructor(forwarder, entry, host, classes);
    } else if (SelfCalls.mayReachOverride(new BoundaryMethod(entry, method))) {
      code.loadThis();
      code.push(entry + "#" + method.name());
      code.invokeStatic(Type.getType(HostSubclasses.class), REFUSE_AS_RECEIVER);
    }
    code.getStatic(self, Gate.FIELD, GATE);
    code.push(number);
    if (method.isStatic()) {
      code.push((String) null);
    } else {
      code.loadThis();
    }
    OperandCode operands = new OperandCode(code);
    int bits = operands.pushBits();
    if (Arrays.stream(code.getArgumentTypes()).allMatch(OperandCode::isPrimitive)) {
      code.push((String) null);
    } else {
      operands.pushReferences(!method.isStatic() && !method.isConstructor());
    }
    if (!method.isConstructor()) {
      code.invokeVirtual(GATE, CALL);
    } else if (adapter == null) {
      code.invokeVirtual(GATE, CONSTRUCT);
    } else {
      code.invokeStatic(ADAPTED, CONSTRUCT_ADAPTED);
    }
    operands.returnResult(bits);
    code.visitMaxs(0, 0);
    return forwarder;
  }

  /** Reflection on the host still sees a member that is not offered. */
  private MethodNode refuser(MethodInfo method, Type owner, Method failure) {
    MethodNode refuser = declarationOf(method);
    GeneratorAdapter code =
        new GeneratorAdapter(refuser, refuser.access, refuser.name, refuser.desc);
    code.push(entry + "#" + method.name());
    code.invokeStatic(owner, failure);
    code.throwException();
    code.visitMaxs(0, 0);
    return refuser;
  }

  private MethodNode declarationOf(MethodInfo method) {
    MethodNode original = method.node();
    int dropped = ONLY_IN_ENCLAVE | (planned.extended() ? Opcodes.ACC_FINAL : 0);
    MethodNode copy =
        new MethodNode(
            original.access & ~dropped,
            original.name,
            original.desc,
            InheritedSignature.of(entry, method),
            original.exceptions.toArray(String[]::new));
    copy.parameters = original.parameters;
    copy.visibleAnnotations = original.visibleAnnotations;
    copy.invisibleAnnotations = original.invisibleAnnotations;
    copy.visibleTypeAnnotations = original.visibleTypeAnnotations;
    copy.visibleAnnotableParameterCount = original.visibleAnnotableParameterCount;
    copy.visibleParameterAnnotations = original.visibleParameterAnnotations;
    copy.invisibleAnnotableParameterCount = original.invisibleAnnotableParameterCount;
    copy.invisibleParameterAnnotations = original.invisibleParameterAnnotations;
    keepDebugNames(method, copy);
    return copy;
  }

  /** Frameworks read parameter names from the local variable table where javac had only -g. */
  private static void keepDebugNames(MethodInfo method, MethodNode copy) {
    int slots = (Type.getArgumentsAndReturnSizes(copy.desc) >> 2) - (method.isStatic() ? 1 : 0);
    LabelNode start = new LabelNode();
    copy.instructions.add(start);
    for (LocalVariableNode variable :
        Objects.requireNonNullElse(method.node().localVariables, List.<LocalVariableNode>of())) {
      if (variable.index < slots
          && copy.localVariables.stream().noneMatch(v -> v.index == variable.index)) {
        copy.localVariables.add(
            new LocalVariableNode(
                variable.name, variable.desc, null, start, start, variable.index));
      }
    }
  }
}
