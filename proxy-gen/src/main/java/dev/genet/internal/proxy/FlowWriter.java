package dev.genet.internal.proxy;

import dev.genet.internal.enclave.EnclaveFlows;
import dev.genet.internal.enclave.Shredded;
import dev.genet.internal.flow.Flow;
import dev.genet.internal.flow.FlowAdapter;
import dev.genet.internal.flow.FlowFacade;
import dev.genet.internal.host.FlowProxy;
import dev.genet.internal.host.Handle;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Schema;
import dev.genet.internal.model.plan.Stub;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.ListedClass;
import dev.genet.internal.wire.Profiles;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Generates what each side needs of flows, besides the stubs and the invokers. */
public final class FlowWriter {
  private static final Method CALL = Method.getMethod("Object call(String, long[], Object[])");
  private static final Method PIPELINE = Method.getMethod("java.util.stream.BaseStream pipeline()");
  private static final Method TRAP = Method.getMethod("Error method(String)");
  private static final Type OBJECT = Type.getType(Object.class);

  private final Schema schema;
  private final Program classes;
  private final int version;
  private final SortedMap<String, byte[]> files = new TreeMap<>();

  private FlowWriter(Schema schema, Program classes, int version) {
    this.schema = schema;
    this.classes = classes;
    this.version = version;
  }

  /** Returns class files by internal name, and none where no flow crosses. */
  public static SortedMap<String, byte[]> ofEnclave(Schema schema, Program classes) {
    FlowWriter writer = new FlowWriter(schema, classes, classes.jdk().target().classFileVersion());
    for (Stub stub : schema.stubs()) {
      Flow kind = Flow.servedBy(stub.name());
      if (kind != null && kind.isPipeline()) {
        writer.writePipeline(kind, stub.trapped());
      }
    }
    if (!writer.kindsOf(ListedClass.Role.STUB).isEmpty()
        || !writer.kindsOf(ListedClass.Role.HANDLE).isEmpty()) {
      writer.writeFactory();
    }
    return writer.files;
  }

  /** Likewise. These do not depend on the application, since a host may have several enclaves. */
  public static SortedMap<String, byte[]> ofHost(Schema schema, Program classes) {
    FlowWriter writer = new FlowWriter(schema, classes, Opcodes.V1_8);
    for (Flow kind : writer.kindsOf(ListedClass.Role.HANDLE)) {
      writer.writeProxy(kind);
      if (kind.isPipeline()) {
        writer.writePipeline(kind, List.of());
      }
    }
    return writer.files;
  }

  /** The most specific first. */
  private List<Flow> kindsOf(ListedClass.Role role) {
    return schema.classes().stream()
        .filter(listed -> listed.role() == role)
        .map(listed -> Flow.servedBy(listed.name()))
        .filter(Objects::nonNull)
        .sorted()
        .toList();
  }

  private void writeFactory() {
    Type parent = Type.getType(EnclaveFlows.class);
    ClassWriter out = begin(EnclaveFlows.GENERATED, parent);
    writeConstructor(out, parent, Type.getType(Boundary.class), Type.getType(Profiles.class));

    GeneratorAdapter adapt =
        begin(out, new Method("adapt", Type.getType(FlowAdapter.class), new Type[] {OBJECT}));
    kindsOf(ListedClass.Role.HANDLE)
        .forEach(kind -> wrapIfInstance(adapt, kind.type, kind.adapter, kind.adapter));
    endWithNull(adapt);

    GeneratorAdapter facade =
        begin(out, new Method("facadeOf", Type.getType(FlowFacade.class), new Type[] {OBJECT}));
    kindsOf(ListedClass.Role.STUB)
        .forEach(kind -> wrapIfInstance(facade, kind.stub(), kind.concreteFacade(), kind.facade));
    endWithNull(facade);
    end(EnclaveFlows.GENERATED, out);
  }

  /** The wrapper has a constructor like that of {@code model}, which may take a chunk's size. */
  private void wrapIfInstance(GeneratorAdapter code, String tested, String wrapper, String model) {
    MethodInfo constructor =
        classOf(model).methods().stream()
            .filter(method -> method.isConstructor() && !method.isPackagePrivate())
            .findFirst()
            .orElseThrow();
    Type[] parameters = Type.getArgumentTypes(constructor.descriptor());
    Label other = new Label();
    code.loadArg(0);
    code.instanceOf(typeOf(tested));
    code.ifZCmp(GeneratorAdapter.EQ, other);
    code.newInstance(typeOf(wrapper));
    code.dup();
    code.loadArg(0);
    code.checkCast(parameters[0]);
    if (parameters.length > 1) {
      code.push(Flow.chunkFor(schema.byteLimit()));
    }
    code.invokeConstructor(typeOf(wrapper), methodOf(constructor));
    code.returnValue();
    code.mark(other);
    code.getDelegate().visitFrame(Opcodes.F_SAME, 0, null, 0, null);
  }

  private static void endWithNull(GeneratorAdapter code) {
    code.visitInsn(Opcodes.ACONST_NULL);
    code.returnValue();
    code.endMethod();
  }

  private void writeProxy(Flow kind) {
    Type parent = Type.getType(FlowProxy.class);
    ClassWriter out = begin(kind.proxy(), parent, kind.port);
    out.visitField(
        Opcodes.ACC_PRIVATE | Opcodes.ACC_VOLATILE,
        Boundary.HANDLE_FIELD,
        Type.getDescriptor(Handle.class),
        null,
        null);
    for (MethodInfo method : methodsOf(kind.port)) {
      GeneratorAdapter code = begin(out, methodOf(method));
      code.loadThis();
      code.push(method.signature());
      OperandCode operands = new OperandCode(code);
      int bits = operands.pushBits();
      operands.pushReferences(true);
      code.invokeVirtual(typeOf(kind.proxy()), CALL);
      operands.returnResult(bits);
      code.endMethod();
    }
    end(kind.proxy(), out);
  }

  /** An operation that no code calls is a trap, so that the JDK's code for it can be left out. */
  private void writePipeline(Flow kind, List<String> trapped) {
    ClassWriter out = begin(kind.concreteFacade(), typeOf(kind.facade), kind.type);
    writeConstructor(out, typeOf(kind.facade), typeOf(kind.port));
    for (MethodInfo method : methodsOf(kind.type)) {
      if (method.name().equals("close")) {
        continue;
      }
      GeneratorAdapter code = begin(out, methodOf(method));
      if (trapped.contains(method.signature())) {
        code.push(kind.type + "#" + method.name());
        code.invokeStatic(Type.getType(Shredded.class), TRAP);
        code.throwException();
      } else {
        code.loadThis();
        code.invokeVirtual(typeOf(kind.concreteFacade()), PIPELINE);
        code.checkCast(typeOf(kind.type));
        code.loadArgs();
        code.invokeInterface(typeOf(kind.type), methodOf(method));
        code.returnValue();
      }
      code.endMethod();
    }
    end(kind.concreteFacade(), out);
  }

  private static void writeConstructor(ClassWriter out, Type parent, Type... parameters) {
    Method constructor = new Method(MethodInfo.CONSTRUCTOR, Type.VOID_TYPE, parameters);
    GeneratorAdapter code = begin(out, constructor);
    code.loadThis();
    code.loadArgs();
    code.invokeConstructor(parent, constructor);
    code.returnValue();
    code.endMethod();
  }

  private List<MethodInfo> methodsOf(String anInterface) {
    ClassInfo type = classOf(anInterface);
    return type.supertypes().stream()
        .filter(ClassInfo::isInterface)
        .flatMap(owner -> owner.methods().stream())
        .filter(MethodInfo::isVirtual)
        .map(method -> Objects.requireNonNull(type.resolveMethod(method.signature())))
        .distinct()
        .sorted(Comparator.comparing(MethodInfo::signature))
        .toList();
  }

  private ClassWriter begin(String name, Type parent, String... interfaces) {
    ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    out.visit(
        version,
        Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC,
        typeOf(name).getInternalName(),
        null,
        parent.getInternalName(),
        Stream.of(interfaces).map(each -> typeOf(each).getInternalName()).toArray(String[]::new));
    return out;
  }

  private static GeneratorAdapter begin(ClassWriter out, Method method) {
    return new GeneratorAdapter(Opcodes.ACC_PUBLIC, method, null, null, out);
  }

  private void end(String name, ClassWriter out) {
    files.put(typeOf(name).getInternalName(), out.toByteArray());
  }

  private ClassInfo classOf(String binaryName) {
    return classes.get(typeOf(binaryName).getInternalName());
  }

  private static Method methodOf(MethodInfo method) {
    return new Method(method.name(), method.descriptor());
  }

  private static Type typeOf(String binaryName) {
    return Type.getObjectType(binaryName.replace('.', '/'));
  }
}
