package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.Concatenation;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.ReflectionApi;
import dev.genet.internal.model.code.Site;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Works out the constants that reach an operand. Within a method that is a matter of its {@link
 * Origins}; this joins the methods, through fields, parameters and results, and evaluates what the
 * JDK does with names. One instance serves until more code is reached.
 */
public final class Constants {
  private static final int DEEPEST = 60;

  private static final Set<String> ELEMENT_READERS = Set.of("iterator", "next", "get", "clone");

  private final Solver solver;
  private final Uses uses;
  private final Map<AbstractInsnNode, PossibleValues> results = new HashMap<>();
  private int depth;

  Constants(Solver solver, Uses uses) {
    this.solver = solver;
    this.uses = uses;
  }

  public PossibleValues argument(Site call, int index) {
    return of(call, call.argument(index));
  }

  private PossibleValues of(Site user, List<AbstractInsnNode> origins) {
    return PossibleValues.union(origins.stream().map(origin -> resultOf(user.at(origin))));
  }

  public PossibleValues resultOf(Site site) {
    PossibleValues values = results.get(site.instruction());
    if (values != null || depth == DEEPEST) {
      return values != null ? values : PossibleValues.UNKNOWN;
    }
    // A value that feeds on itself may be anything.
    results.put(site.instruction(), PossibleValues.UNKNOWN);
    depth++;
    values = evaluate(site);
    depth--;
    results.put(site.instruction(), values);
    return values;
  }

  private PossibleValues evaluate(Site site) {
    AbstractInsnNode instruction = site.instruction();
    if (instruction instanceof Origins.Parameter parameter) {
      return parameter(site.method(), parameter.index);
    } else if (instruction instanceof LdcInsnNode load) {
      return PossibleValues.of(load.cst);
    } else if (instruction instanceof FieldInsnNode access) {
      return field(access);
    } else if (instruction instanceof MethodInsnNode call) {
      return call.owner.startsWith("java/")
              || call.owner.startsWith("[")
              || call.name.equals("getClass")
          ? jdkCall(site, call)
          : result(site, call);
    } else if (DynamicCall.at(instruction) instanceof Concatenation joined) {
      return concatenation(site, joined.literals());
    }
    return switch (instruction.getOpcode()) {
      case Opcodes.ACONST_NULL -> PossibleValues.NONE;
      case Opcodes.AALOAD -> of(site, site.operand(1));
      case Opcodes.ANEWARRAY -> elements(site);
      case Opcodes.NEW -> creation(site, ((TypeInsnNode) instruction).desc);
      // Only as a char does a small number end up in a name.
      case Opcodes.BIPUSH ->
          PossibleValues.of(String.valueOf((char) ((IntInsnNode) instruction).operand));
      default -> PossibleValues.UNKNOWN;
    };
  }

  private PossibleValues parameter(MethodInfo method, int index) {
    if (index == 0 && !method.isStatic()) {
      return PossibleValues.of(
              new PossibleValues.Instance(Type.getObjectType(method.owner().name())))
          .orUnknown();
    }
    PossibleValues passed =
        PossibleValues.union(
            uses.callersOf(method).stream().map(caller -> passedBy(caller, index)));
    return solver.calledFromOutside().contains(method) ? passed.orUnknown() : passed;
  }

  private PossibleValues passedBy(Site caller, int index) {
    if (DynamicCall.at(caller.instruction()) instanceof Lambda lambda) {
      boolean captured = index < lambda.operandCount() && !lambda.constructs();
      return captured ? argument(caller, index) : PossibleValues.UNKNOWN;
    }
    return argument(caller, index);
  }

  private PossibleValues field(FieldInsnNode access) {
    FieldInfo field = solver.program.fieldOf(access);
    if (field == null || field.owner().isPlatform()) {
      return PossibleValues.UNKNOWN;
    }
    if (field.node().value != null) {
      return PossibleValues.of(field.node().value);
    }
    PossibleValues stored =
        PossibleValues.union(
            uses.storesTo(field).stream().map(store -> of(store, store.operand(0))));
    // The codec and reflection also write instance fields, and anyone may write array elements.
    boolean closed =
        field.has(Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC) && !stored.known().isEmpty();
    return closed ? stored : stored.orUnknown();
  }

  private PossibleValues result(Site site, MethodInsnNode call) {
    MethodInfo resolved = solver.program.methodOf(call);
    if (resolved == null) {
      return PossibleValues.UNKNOWN;
    }
    if (!resolved.isVirtual()
        || resolved.has(Opcodes.ACC_FINAL)
        || resolved.owner().has(Opcodes.ACC_FINAL)) {
      return returnedBy(resolved, site);
    }
    Stream<MethodInfo> overrides =
        argument(site, 0).all(PossibleValues.Instance.class).stream()
            .map(receiver -> solver.program.find(receiver.type().getInternalName()))
            .filter(Objects::nonNull)
            .flatMap(receiver -> receiver.select(resolved.signature(), false).stream());
    return PossibleValues.union(
            Stream.concat(Stream.of(resolved), overrides)
                .distinct()
                .map(callee -> returnedBy(callee, site)))
        .orUnknown();
  }

  private PossibleValues returnedBy(MethodInfo callee, Site call) {
    if (!solver.reached().contains(callee) || callee.node().instructions.size() == 0) {
      return PossibleValues.UNKNOWN;
    }
    return PossibleValues.union(
        callee
            .returnedValues()
            .map(
                origin ->
                    origin instanceof Origins.Parameter handedBack
                        ? argument(call, handedBack.index)
                        : resultOf(new Site(callee, origin))));
  }

  private PossibleValues jdkCall(Site site, MethodInsnNode call) {
    String owner = call.owner.substring(call.owner.lastIndexOf('/') + 1);
    int parameters = Type.getArgumentCount(call.desc);
    if (call.name.equals("getClass")) {
      return argument(site, 0).map(PossibleValues.Instance.class, PossibleValues.Instance::type);
    }
    ReflectionApi api = ReflectionApi.of(call.owner, call.name, call.desc);
    if (api != null && api.kind() == ReflectionApi.Kind.CLASS) {
      return classesNamed(argument(site, api.name()));
    }
    return switch (owner + "." + call.name) {
      case "Class.getName", "Class.getCanonicalName", "Class.getTypeName" ->
          argument(site, 0).map(Type.class, Type::getClassName);
      case "Class.getSimpleName" ->
          argument(site, 0).map(Type.class, type -> type.getClassName().replaceFirst(".*[.$]", ""));
      case "Class.getPackageName", "Class.getPackage" ->
          argument(site, 0)
              .map(Type.class, type -> type.getClassName().replaceFirst("\\.?[^.]*$", ""));
      case "Class.asSubclass",
          "Package.getName",
          "Objects.requireNonNull",
          "String.intern",
          "String.valueOf",
          "StringBuilder.toString",
          "StringBuffer.toString" ->
          argument(site, 0);
      case "String.concat", "StringBuilder.append", "StringBuffer.append" ->
          parameters == 1 ? argument(site, 0).concat(argument(site, 1)) : PossibleValues.UNKNOWN;
      case "String.format", "String.formatted" ->
          argument(site, call.desc.startsWith("(Ljava/util/Locale;") ? 1 : 0)
              .outlined(Outline::ofFormat);
      case "String.replace" -> replace(site);
      case "System.getProperty" ->
          parameters == 2 ? argument(site, 1).orUnknown() : PossibleValues.UNKNOWN;
      case "Arrays.asList", "List.of", "Set.of" ->
          PossibleValues.union(IntStream.range(0, parameters).mapToObj(i -> argument(site, i)));
      default ->
          ELEMENT_READERS.contains(call.name)
                  && (call.owner.startsWith("[") || owner.matches("List|Set|Collection|Iterator"))
              ? argument(site, 0).orUnknown()
              : PossibleValues.UNKNOWN;
    };
  }

  private static PossibleValues classesNamed(PossibleValues names) {
    return names.map(
        String.class,
        name ->
            Type.getObjectType(
                name.isEmpty() || name.startsWith("[")
                    ? "java/lang/Object"
                    : name.replace('.', '/')));
  }

  private PossibleValues replace(Site site) {
    List<String> from = argument(site, 1).all(String.class);
    List<String> to = argument(site, 2).all(String.class);
    return from.size() == 1 && to.size() == 1
        ? argument(site, 0).replace(from.get(0), to.get(0))
        : PossibleValues.UNKNOWN;
  }

  private PossibleValues concatenation(Site site, List<String> literals) {
    PossibleValues text = PossibleValues.of(literals.get(0));
    for (int i = 1; i < literals.size(); i++) {
      text = text.concat(argument(site, i - 1)).concat(PossibleValues.of(literals.get(i)));
    }
    return text;
  }

  private PossibleValues elements(Site creation) {
    return PossibleValues.union(
        creation.method().instructions(InsnNode.class).stream()
            .filter(store -> store.getOpcode() == Opcodes.AASTORE)
            .map(creation::at)
            .filter(store -> store.operand(2).contains(creation.instruction()))
            .map(store -> of(store, store.operand(0))));
  }

  private PossibleValues creation(Site site, String type) {
    if (!type.equals("java/lang/StringBuilder") && !type.equals("java/lang/StringBuffer")) {
      return PossibleValues.of(new PossibleValues.Instance(Type.getObjectType(type)));
    }
    for (AbstractInsnNode next = site.instruction(); next != null; next = next.getNext()) {
      if (next instanceof MethodInsnNode call
          && call.name.equals(MethodInfo.CONSTRUCTOR)
          && site.at(call).argument(0).contains(site.instruction())) {
        PossibleValues start =
            call.desc.startsWith("(L") ? argument(site.at(call), 1) : PossibleValues.of("");
        // A builder in a variable gets appends that no chain of calls shows.
        return call.getNext().getOpcode() == Opcodes.ASTORE
            ? PossibleValues.union(Stream.of(start, start.concat(PossibleValues.UNKNOWN)))
                .orUnknown()
            : start;
      }
    }
    return PossibleValues.UNKNOWN;
  }
}
