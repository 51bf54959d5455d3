package dev.genet.internal.typecheck;

import dev.genet.internal.flow.Flow;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.CallbackRules;
import dev.genet.internal.model.config.Configuration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Finds, at build time, the calls of entry methods whose arguments or results cannot cross. */
public final class CallCheck {
  private static final String KEEP_OR_COPY =
      " Pass the data that it holds instead, or keep it on one side.";

  private final Program program;
  private final Configuration configuration;
  private final Crossability crossability;
  private final Set<ClassInfo> crossing = new HashSet<>();
  private final Diagnostics diagnostics;
  private final CallbackRules callbacks;

  public CallCheck(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Set<ClassInfo> values,
      Diagnostics diagnostics) {
    this.program = program;
    this.configuration = configuration;
    this.crossability = crossability;
    this.diagnostics = diagnostics;
    callbacks = configuration.boundary().callbacks();
    crossing.addAll(values);
    crossing.addAll(configuration.entryClasses());
  }

  /** Checks one place where the host calls an entry method. */
  public void checkCall(Site site, BoundaryMethod entryMethod) {
    if (entryMethod.isEquals()) {
      return;
    }
    List<Set<String>> declared = Declared.ofEntryMethod(program, entryMethod);
    int parameters = declared.size() - 1;
    boolean isDirect = site.instruction() instanceof MethodInsnNode;
    for (int i = 0; i < parameters; i++) {
      List<AbstractInsnNode> origins = isDirect ? site.operand(parameters - 1 - i) : List.of();
      if (isDirect
          && origins.stream().allMatch(origin -> origin.getOpcode() == Opcodes.ACONST_NULL)) {
        continue;
      }
      String problem = entering(entryMethod, i, origins, declared.get(i));
      if (problem != null) {
        diagnostics.error(
            site,
            "argument "
                + (i + 1)
                + " of "
                + entryMethod
                + " cannot cross into the enclave: "
                + problem
                + " [GEN201]");
      }
    }
    String problem =
        problemOf(entryMethod.method().returnedValues().toList(), declared.get(parameters));
    if (problem != null) {
      diagnostics.error(
          site,
          "the result of " + entryMethod + " cannot leave the enclave: " + problem + " [GEN201]");
    }
  }

  /** Warns of an entry method that no code is seen to call, but that a framework may. */
  public void checkUncalled(BoundaryMethod entryMethod) {
    List<Set<String>> declared = Declared.ofEntryMethod(program, entryMethod);
    for (int i = 0; i < declared.size(); i++) {
      String problem =
          i == declared.size() - 1
              ? problemOf(List.of(), declared.get(i))
              : entering(entryMethod, i, List.of(), declared.get(i));
      if (problem != null
          && configuration.isApplication(entryMethod.method().owner())
          && entryMethod.method().has(Opcodes.ACC_PUBLIC)) {
        diagnostics.warn(entryMethod, "will fail if the host calls it: " + problem + " [GEN305]");
      }
    }
  }

  /** Checks a constructor or setter that a container calls with what it has for each type. */
  public void checkInjected(BoundaryMethod entryMethod) {
    List<Set<String>> declared = declaredTypes(program, entryMethod);
    for (int i = 0; i < declared.size() - 1; i++) {
      String problem = entering(entryMethod, i, List.of(), declared.get(i));
      if (problem != null) {
        diagnostics.error(
            entryMethod,
            "argument "
                + (i + 1)
                + " is injected, but cannot cross into the enclave: "
                + problem
                + " [GEN201]");
      }
    }
  }

  /** The classes that the type of each parameter names, and last those of the result. */
  public static List<Set<String>> declaredTypes(Program program, BoundaryMethod entryMethod) {
    return Declared.ofEntryMethod(program, entryMethod);
  }

  public void checkSharedStatic(FieldInfo field) {
    String problem = problemOf(List.of(), Declared.ofField(program, field));
    if (problem != null) {
      diagnostics.error(field, "cannot be shared: " + problem + " [GEN116]");
    }
  }

  /** Checks one place where the enclave may call a stub. */
  public void checkCallback(Site site, BoundaryMethod called) {
    List<Set<String>> declared = Declared.ofCallbackMethod(program, called);
    int parameters = called.isEquals() ? 0 : declared.size() - 1;
    for (int i = 0; i < parameters; i++) {
      List<AbstractInsnNode> origins = site.operand(parameters - 1 - i);
      boolean isNull =
          origins.stream().allMatch(origin -> origin.getOpcode() == Opcodes.ACONST_NULL);
      String problem = isNull ? null : problemOf(origins, declared.get(i));
      if (problem != null) {
        diagnostics.error(
            site,
            "argument "
                + (i + 1)
                + " of the callback "
                + called
                + " cannot leave the enclave: "
                + problem
                + " [GEN201]");
      }
    }
    String problem = problemOf(List.of(), declared.get(declared.size() - 1));
    if (problem != null && !hasPathFromResult(called)) {
      diagnostics.error(
          site,
          "the result of the callback "
              + called
              + " cannot cross into the enclave: "
              + problem
              + orKeep(called, "result", Type.getReturnType(called.method().descriptor()))
              + " [GEN201]");
    }
  }

  private boolean hasPathFromResult(BoundaryMethod called) {
    return callbacks.atPaths().stream()
        .anyMatch(rule -> rule.members().contains(called.method()) && rule.root().equals("result"));
  }

  /** The profiles tell what stays on the host below a rule's parameter, so the call itself does. */
  private @Nullable String entering(
      BoundaryMethod entryMethod,
      int parameter,
      List<AbstractInsnNode> origins,
      Set<String> declared) {
    if (callbacks.hasPathFrom(entryMethod, parameter)) {
      return null;
    }
    Type erased = Type.getArgumentTypes(entryMethod.method().descriptor())[parameter];
    ClassInfo expected = program.classOf(erased);
    List<AbstractInsnNode> copied =
        origins.stream()
            .filter(
                origin ->
                    expected == null
                        || classMadeBy(origin).noneMatch(made -> callbacks.keeps(made, expected)))
            .toList();
    String problem = problemOf(copied, declared);
    if (problem == null) {
      return null;
    }
    Type kept =
        copied.stream()
            .filter(origin -> DynamicCall.at(origin) instanceof Lambda)
            .map(origin -> Objects.requireNonNull(DynamicCall.at(origin)).result())
            .findFirst()
            .orElse(erased);
    return problem + orKeep(entryMethod, entryMethod.method().parameterName(parameter), kept);
  }

  private Stream<ClassInfo> classMadeBy(AbstractInsnNode origin) {
    if (DynamicCall.at(origin) instanceof Lambda lambda) {
      return lambda.interfaces().stream()
          .map(type -> program.find(type.getInternalName()))
          .filter(Objects::nonNull);
    }
    return origin instanceof TypeInsnNode creation && origin.getOpcode() == Opcodes.NEW
        ? Stream.ofNullable(program.find(creation.desc))
        : Stream.empty();
  }

  private String orKeep(BoundaryMethod called, String root, Type declared) {
    ClassInfo type = program.classOf(declared);
    return type == null || !CallbackRules.canBeStubbed(type)
        ? ""
        : " Or let it stay on the host, with "
            + CallbackRules.lineFor(called.entry() + "#" + called.method().name(), root, type)
            + ". The host then chooses what its methods return.";
  }

  private @Nullable String problemOf(List<AbstractInsnNode> origins, Set<String> declared) {
    Set<ClassInfo> visited = new HashSet<>();
    // Where a flow is declared, one of any class can stay on its side.
    boolean isFlow = declared.stream().limit(1).anyMatch(name -> Flow.declaredAs(name) != null);
    return Stream.concat(
            origins.stream()
                .filter(origin -> !isFlow && !(declared.isEmpty() && yieldsFlow(origin)))
                .map(origin -> problemOfOrigin(origin, visited)),
            declared.stream().map(name -> problemOfType(name, visited)))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** For a type variable of a callback, which the input that holds that may declare as a flow. */
  private boolean yieldsFlow(AbstractInsnNode origin) {
    Type type =
        origin instanceof TypeInsnNode named ? Type.getObjectType(named.desc) : typeOf(origin);
    ClassInfo known = program.classOf(type);
    return known != null && crossability.isStayingFlow(known);
  }

  private static Type typeOf(AbstractInsnNode origin) {
    if (origin instanceof MethodInsnNode call) {
      return Type.getReturnType(call.desc);
    }
    return origin instanceof FieldInsnNode field ? Type.getType(field.desc) : Type.VOID_TYPE;
  }

  private @Nullable String problemOfOrigin(AbstractInsnNode origin, Set<ClassInfo> visited) {
    if (DynamicCall.at(origin) instanceof Lambda) {
      return "it is a lambda or method reference, whose code cannot cross. Pass data or an instance of a named class.";
    }
    if (origin instanceof TypeInsnNode creation && origin.getOpcode() == Opcodes.NEW) {
      ClassInfo made = program.find(creation.desc);
      if (made != null && crossability.isConfined(made)) {
        return made
            + " uses the fields of an entry object. Make it an <EntryClass>, or return a copy of the data.";
      }
      return made == null || crossability.canCross(made)
          ? problemOfType(creation.desc, visited)
          : noCodec(made);
    }
    Type type = typeOf(origin);
    if (type.getSort() != Type.OBJECT) {
      return null;
    }
    ClassInfo flow =
        Flow.declaredAs(type.getInternalName()) == null
            ? null
            : program.get(type.getInternalName());
    return flow == null
            || callbacks.keeps(flow, flow)
            || isKeptAtSomePath(flow)
            || crossability.canHoldValue(flow, crossing)
        ? problemOfType(type.getInternalName(), visited)
        : noCodec(flow);
  }

  private @Nullable String problemOfType(String name, Set<ClassInfo> visited) {
    ClassInfo type = program.find(name);
    if (type == null
        || !visited.add(type)
        || configuration.isEntryOrSubclass(type)
        || type.isEnum()
        || Flow.declaredAs(name) != null
        || callbacks.keeps(type, type)
        || isKeptAtSomePath(type)) {
      return null;
    }
    if (!crossability.canHoldValue(type, crossing)) {
      return noCodec(type);
    }
    // A library's fields of such types are mostly null. If one is not, the call says so.
    for (ClassInfo owner : type.lineage()) {
      for (FieldInfo field :
          configuration.isApplication(owner) ? owner.fields() : List.<FieldInfo>of()) {
        if (field.has(Opcodes.ACC_STATIC | Opcodes.ACC_TRANSIENT)) {
          continue;
        }
        for (String part : Declared.ofField(program, field)) {
          String problem = problemOfType(part, visited);
          if (problem != null) {
            return "in the field " + field + ", " + problem;
          }
        }
      }
    }
    return null;
  }

  /** Such a value may be a stub on its way back. */
  private boolean isKeptAtSomePath(ClassInfo type) {
    return !crossability.canHoldValue(type, crossing)
        && callbacks.types().keySet().stream().anyMatch(kept -> kept.supertypes().contains(type));
  }

  private static String noCodec(ClassInfo type) {
    Flow flow = StayingFlows.kindOf(type);
    return (type.isPlatform()
            ? "Genet has no codec for " + type + "."
            : type + " extends " + type.platformSuperclass() + ", for which Genet has no codec.")
        + (flow == null
            ? KEEP_OR_COPY
            : " Declare it as "
                + flow.shownAs()
                + ", which stays on its side and is used from the other.");
  }
}
