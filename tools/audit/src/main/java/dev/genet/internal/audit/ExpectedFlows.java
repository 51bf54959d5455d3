package dev.genet.internal.audit;

import static org.apache.bcel.Const.ACC_PRIVATE;
import static org.apache.bcel.Const.ACC_PUBLIC;
import static org.apache.bcel.Const.ACC_VOLATILE;
import static org.apache.bcel.Const.IFEQ;
import static org.apache.bcel.Const.INVOKEINTERFACE;
import static org.apache.bcel.Const.INVOKESPECIAL;
import static org.apache.bcel.Const.INVOKEVIRTUAL;

import dev.genet.internal.audit.Blueprint.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.bcel.generic.InstructionConst;
import org.apache.bcel.generic.Type;
import org.jspecify.annotations.Nullable;

/** What each side has for flows besides stubs and invokers, as docs/formats.md gives it. */
final class ExpectedFlows implements GeneratedKind {
  private static final String FACTORY = ExpectedInvoker.PACKAGE + "Flows";
  private static final String BASE_STREAM = "java.util.stream.BaseStream";
  private static final int LARGEST_CHUNK = 1 << 20;

  @Override
  public boolean reserves(String name) {
    return name.equals(FACTORY) || isProxyOrFacade(name);
  }

  static boolean isProxyOrFacade(String name) {
    return name.startsWith(ExpectedInvoker.PACKAGE)
        && (name.endsWith("Proxy") || name.endsWith("Facade"));
  }

  @Override
  public List<Blueprint> expectedIn(Enclave enclave) {
    List<FlowKind> entering = FlowKind.entering(enclave.boundary);
    List<FlowKind> leaving = FlowKind.leaving(enclave.boundary);
    List<Blueprint> expected = new ArrayList<>();
    if (!entering.isEmpty() || !leaving.isEmpty()) {
      int chunk = Math.max(1, Math.min(LARGEST_CHUNK, enclave.boundary.byteLimit() / 4));
      expected.add(factory(entering, leaving, chunk));
    }
    for (FlowKind kind : entering.stream().filter(FlowKind::isPipeline).toList()) {
      ClassFile packed = enclave.classes.get(kind.concreteFacade());
      Blueprint facade =
          pipeline(
              kind,
              operationsOf(enclave, kind.type)
                  .map(method -> method.in(kind.concreteFacade()))
                  .filter(
                      method ->
                          packed == null || !packed.declares(method) || !packed.isTrap(method)));
      facade.mayHaveTraps = true;
      expected.add(facade);
    }
    return expected;
  }

  /**
   * For host.jar. Its classes have each method of their interface, of which the enclave may have
   * shredded some. So they must have those that the enclave shows, and any other in the same form.
   */
  static List<Blueprint> ofHost(Enclave enclave, Map<String, ClassFile> packed) {
    List<Blueprint> expected = new ArrayList<>();
    for (FlowKind kind : FlowKind.leaving(enclave.boundary)) {
      Stream<Member> offered =
          enclave.boundary.methods().stream().filter(method -> method.owner().equals(kind.adapter));
      expected.add(proxy(kind, Stream.concat(offered, methodsOf(packed.get(kind.proxy())))));
      if (kind.isPipeline()) {
        expected.add(
            pipeline(
                kind,
                Stream.concat(
                    operationsOf(enclave, kind.type),
                    methodsOf(packed.get(kind.concreteFacade())))));
      }
    }
    return expected;
  }

  private static Blueprint factory(List<FlowKind> entering, List<FlowKind> leaving, int chunk) {
    String parent = "dev.genet.internal.enclave.EnclaveFlows";
    Blueprint type = new Blueprint(FACTORY, parent);
    addConstructor(
        type, parent, "(Ldev/genet/internal/wire/Boundary;Ldev/genet/internal/wire/Profiles;)V");
    type.method(
        ACC_PUBLIC,
        "adapt",
        "(Ljava/lang/Object;)" + descriptorOf(FlowKind.PACKAGE + "FlowAdapter"),
        code -> {
          for (FlowKind kind : leaving) {
            String taken = kind == FlowKind.STREAM ? BASE_STREAM : kind.type;
            wrap(code, kind.type, kind.adapter, taken, kind.isRead() ? chunk : null);
          }
          code.add(InstructionConst.ACONST_NULL);
        });
    type.method(
        ACC_PUBLIC,
        "facadeOf",
        "(Ljava/lang/Object;)" + descriptorOf(FlowKind.PACKAGE + "FlowFacade"),
        code -> {
          for (FlowKind kind : entering) {
            wrap(
                code,
                kind.stub(),
                kind.concreteFacade(),
                kind.port,
                kind.carriesArrays() ? chunk : null);
          }
          code.add(InstructionConst.ACONST_NULL);
        });
    return type;
  }

  /** Returns a new {@code wrapper} if the argument is a {@code tested}. */
  private static void wrap(
      Body code, String tested, String wrapper, String taken, @Nullable Integer chunk) {
    String constructor = "(" + descriptorOf(taken) + (chunk == null ? ")V" : "I)V");
    code.loadReference(1)
        .test(tested)
        .skipIf(
            IFEQ,
            () -> {
              code.make(wrapper).add(InstructionConst.DUP);
              code.loadReference(1).cast(descriptorOf(taken));
              if (chunk != null) {
                code.push(chunk);
              }
              code.call(INVOKESPECIAL, wrapper, "<init>", constructor);
              code.add(InstructionConst.ARETURN);
            });
  }

  private static Blueprint pipeline(FlowKind kind, Stream<Member> operations) {
    String name = kind.concreteFacade();
    Blueprint type = new Blueprint(name, kind.facade, kind.type);
    addConstructor(type, kind.facade, "(" + descriptorOf(kind.port) + ")V");
    for (Member method : distinctIn(name, operations)) {
      if (!method.name().equals("close")) {
        type.method(
            ACC_PUBLIC,
            method.name(),
            method.descriptor(),
            code ->
                code.loadReference(0)
                    .call(INVOKEVIRTUAL, name, "pipeline", "()" + descriptorOf(BASE_STREAM))
                    .cast(descriptorOf(kind.type))
                    .loadEach(1, List.of(Type.getArgumentTypes(method.descriptor())))
                    .call(INVOKEINTERFACE, kind.type, method.name(), method.descriptor()));
      }
    }
    return type;
  }

  private static Blueprint proxy(FlowKind kind, Stream<Member> methods) {
    String name = kind.proxy();
    Blueprint type = new Blueprint(name, "dev.genet.internal.host.FlowProxy", kind.port);
    type.field(ACC_PRIVATE | ACC_VOLATILE, "genet$handle", "Ldev/genet/internal/host/Handle;");
    for (Member method : distinctIn(name, methods)) {
      type.method(
          ACC_PUBLIC,
          method.name(),
          method.descriptor(),
          code ->
              ExpectedStubs.forward(
                  code.loadReference(0).push(method.name() + method.descriptor()),
                  method.descriptor(),
                  name,
                  "Ljava/lang/String;"));
    }
    return type;
  }

  private static void addConstructor(Blueprint type, String parent, String descriptor) {
    type.method(
        ACC_PUBLIC,
        "<init>",
        descriptor,
        code -> code.loadAll(descriptor).call(INVOKESPECIAL, parent, "<init>", descriptor));
  }

  /** The instance methods that enclave.jar has kept of an interface and those that it extends. */
  private static Stream<Member> operationsOf(Enclave enclave, String anInterface) {
    return enclave.supertypesOf(anInterface).stream()
        .filter(enclave::isInterface)
        .flatMap(name -> methodsOf(enclave.classes.get(name)));
  }

  private static Stream<Member> methodsOf(@Nullable ClassFile type) {
    return Stream.ofNullable(type)
        .flatMap(present -> present.methods.entrySet().stream())
        .filter(method -> method.getValue().isPublic() && !method.getValue().isStatic())
        .map(Map.Entry::getKey)
        .filter(method -> !method.isConstructor());
  }

  private static List<Member> distinctIn(String owner, Stream<Member> methods) {
    return methods.map(method -> method.in(owner)).distinct().toList();
  }

  private static String descriptorOf(String name) {
    return "L" + name.replace('.', '/') + ";";
  }
}
