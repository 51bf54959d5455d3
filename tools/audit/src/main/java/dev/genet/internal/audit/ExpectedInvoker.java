package dev.genet.internal.audit;

import static org.apache.bcel.Const.ACC_PRIVATE;
import static org.apache.bcel.Const.ACC_PUBLIC;
import static org.apache.bcel.Const.ACC_STATIC;
import static org.apache.bcel.Const.ACC_SYNTHETIC;
import static org.apache.bcel.Const.INVOKEINTERFACE;
import static org.apache.bcel.Const.INVOKESPECIAL;
import static org.apache.bcel.Const.INVOKESTATIC;
import static org.apache.bcel.Const.INVOKEVIRTUAL;

import dev.genet.internal.audit.Blueprint.Body;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.bcel.generic.InstructionConst;
import org.apache.bcel.generic.ObjectType;
import org.apache.bcel.generic.Type;

/**
 * The classes that run one side's methods by their numbers, as docs/formats.md gives them. Where
 * the call of a method lies only decides what it may access, so that is taken from the JAR.
 */
final class ExpectedInvoker {
  static final String PACKAGE = "genet.generated.";

  private static final String OF_ENCLAVE = "EntryMethods";
  private static final String BESIDE = "$Genet";
  private static final String ACCESSOR = "genet$access$";
  private static final String PARENT = "dev.genet.internal.wire.Invoker";
  private static final String SWITCHES = "(I[J[Ljava/lang/Object;)Ljava/lang/Object;";
  private static final String UNPACKS = "([J[Ljava/lang/Object;)Ljava/lang/Object;";
  private static final int CASES = 256;

  /** For enclave.jar, with the accessors of private entry methods. */
  static final GeneratedKind ENTRY_METHODS =
      new GeneratedKind() {
        @Override
        public boolean reserves(String name) {
          return name.equals(PACKAGE + OF_ENCLAVE) || name.endsWith(BESIDE + OF_ENCLAVE);
        }

        @Override
        public List<Blueprint> expectedIn(Enclave enclave) {
          return enclave.boundary.queuesCallbacks()
              ? List.of()
              : new ExpectedInvoker(enclave, enclave.classes, PACKAGE + OF_ENCLAVE)
                  .blueprintsFor(
                      entryTargets(enclave),
                      method -> Stream.of(method.owner(), enclave.resolve(method).owner()));
        }
      };

  private final Enclave enclave;
  private final Map<String, ClassFile> packed;
  private final String name;
  private final Map<String, Blueprint> blueprints = new LinkedHashMap<>();

  private ExpectedInvoker(Enclave enclave, Map<String, ClassFile> packed, String name) {
    this.enclave = enclave;
    this.packed = packed;
    this.name = name;
  }

  /** For host.jar. The enclave may have shredded the declaration of a callback's method. */
  static List<Blueprint> ofCallbacks(Enclave enclave, Map<String, ClassFile> ofHost) {
    Boundary boundary = enclave.boundary;
    return boundary.hostInvoker().isEmpty()
        ? List.of()
        : new ExpectedInvoker(enclave, ofHost, boundary.hostInvoker())
            .blueprintsFor(
                boundary.callbackMethods(),
                method -> enclave.supertypesOf(method.owner()).stream());
  }

  static boolean isOfCallbacks(String name) {
    return name.startsWith(PACKAGE + "CallbacksOf") || name.contains(BESIDE + "CallbacksOf");
  }

  static boolean isAccessor(Member member) {
    return member.isMethod() && member.name().startsWith(ACCESSOR);
  }

  /** A shield is made in the place of its entry class. */
  private static List<Member> entryTargets(Enclave enclave) {
    Map<String, String> shields = enclave.boundary.shields();
    return enclave.boundary.methods().stream()
        .map(
            method ->
                method.isConstructor()
                    ? method.in(shields.getOrDefault(method.owner(), method.owner()))
                    : method)
        .toList();
  }

  /** {@code neighbours} gives the classes through which a method may be called. */
  private List<Blueprint> blueprintsFor(
      List<Member> methods, Function<Member, Stream<String>> neighbours) {
    Blueprint root = new Blueprint(name, PARENT);
    blueprints.put(name, root);
    root.method(
        ACC_PUBLIC,
        "<init>",
        "()V",
        code -> code.loadReference(0).call(INVOKESPECIAL, PARENT, "<init>", "()V"));
    List<String> homes = new ArrayList<>();
    for (Member method : methods) {
      homes.add(addCall("call" + homes.size(), method, neighbours.apply(method)));
    }
    int groups = (methods.size() + CASES - 1) / CASES;
    root.method(
        ACC_PUBLIC,
        "invoke",
        SWITCHES,
        code ->
            code.load("I", 1)
                .push(CASES)
                .add(InstructionConst.IDIV)
                .select(
                    0,
                    groups,
                    group ->
                        code.load("I", 1)
                            .loadReference(2)
                            .loadReference(3)
                            .call(INVOKESTATIC, name, "group" + group, SWITCHES)
                            .add(InstructionConst.ARETURN))
                .add(InstructionConst.ACONST_NULL));
    for (int group = 0; group < groups; group++) {
      int first = group * CASES;
      root.method(
          ACC_PRIVATE | ACC_STATIC,
          "group" + group,
          SWITCHES,
          code ->
              code.load("I", 0)
                  .select(
                      first,
                      Math.min(methods.size(), first + CASES),
                      number ->
                          code.loadReference(1)
                              .loadReference(2)
                              .call(INVOKESTATIC, homes.get(number), "call" + number, UNPACKS)
                              .add(InstructionConst.ARETURN))
                  .add(InstructionConst.ACONST_NULL));
    }
    return List.copyOf(blueprints.values());
  }

  /** Returns the class that has it. */
  private String addCall(String call, Member method, Stream<String> neighbours) {
    String suffix = BESIDE + name.substring(name.lastIndexOf('.') + 1);
    String neighbour =
        neighbours
            .filter(
                type -> {
                  ClassFile beside = packed.get(type + suffix);
                  return beside != null && beside.declares(new Member("", call, UNPACKS));
                })
            .findFirst()
            .orElse(null);
    Member target = neighbour == null ? method : method.in(neighbour);
    boolean hasReceiver = enclave.boundary.hasReceiver(method);
    Member accessor = isPrivate(target) ? addAccessor(target, hasReceiver) : null;
    String home = neighbour == null ? name : neighbour + suffix;
    blueprints
        .computeIfAbsent(home, key -> new Blueprint(key, "java.lang.Object"))
        .method(
            ACC_PUBLIC | ACC_STATIC,
            call,
            UNPACKS,
            code -> {
              Type result = Type.getReturnType(method.descriptor());
              if (Conversions.isPrimitive(result)) {
                code.loadReference(0).push(0);
              }
              Runnable operands = () -> unpack(code, operandsOf(target, hasReceiver));
              if (accessor == null) {
                invoke(code, target, hasReceiver, operands);
              } else {
                operands.run();
                code.call(INVOKESTATIC, accessor.owner(), accessor.name(), accessor.descriptor());
              }
              if (Conversions.isPrimitive(result)) {
                Conversions.toBits(code, result)
                    .add(InstructionConst.LASTORE)
                    .add(InstructionConst.ACONST_NULL);
              } else if (result.equals(Type.VOID) && !method.isConstructor()) {
                code.add(InstructionConst.ACONST_NULL);
              }
            });
    return home;
  }

  private Member addAccessor(Member method, boolean hasReceiver) {
    List<Type> operands = operandsOf(method, hasReceiver);
    Member accessor =
        new Member(
            method.owner(),
            ACCESSOR
                + (method.isConstructor() ? "new" : (hasReceiver ? "" : "static$") + method.name()),
            Type.getMethodSignature(
                method.isConstructor()
                    ? new ObjectType(method.owner())
                    : Type.getReturnType(method.descriptor()),
                operands.toArray(Type[]::new)));
    blueprints
        .computeIfAbsent(method.owner(), Blueprint::ofAdditionsTo)
        .method(
            ACC_STATIC | ACC_SYNTHETIC,
            accessor.name(),
            accessor.descriptor(),
            code -> invoke(code, method, hasReceiver, () -> code.loadEach(0, operands)));
    return accessor;
  }

  private void invoke(Body code, Member method, boolean hasReceiver, Runnable operands) {
    if (method.isConstructor()) {
      code.make(method.owner()).add(InstructionConst.DUP);
    }
    operands.run();
    short opcode = enclave.isInterface(method.owner()) ? INVOKEINTERFACE : INVOKEVIRTUAL;
    if (method.isConstructor() || (hasReceiver && isPrivate(method))) {
      opcode = INVOKESPECIAL;
    } else if (!hasReceiver) {
      opcode = INVOKESTATIC;
    }
    code.call(opcode, method.owner(), method.name(), method.descriptor());
  }

  private static void unpack(Body code, List<Type> operands) {
    for (int i = 0, primitives = 0; i < operands.size(); i++) {
      Type type = operands.get(i);
      if (Conversions.isPrimitive(type)) {
        code.loadReference(0).push(primitives++).add(InstructionConst.LALOAD);
        Conversions.fromBits(code, type);
      } else {
        Conversions.narrow(code.loadReference(1).push(i).add(InstructionConst.AALOAD), type);
      }
    }
  }

  private static List<Type> operandsOf(Member method, boolean hasReceiver) {
    return Stream.concat(
            Stream.<Type>ofNullable(hasReceiver ? new ObjectType(method.owner()) : null),
            Stream.of(Type.getArgumentTypes(method.descriptor())))
        .toList();
  }

  private boolean isPrivate(Member method) {
    ClassFile owner = packed.get(method.owner());
    return owner != null && owner.declares(method) && owner.methodOf(method).isPrivate();
  }
}
