package dev.genet.internal.partitioner.check;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.CallbackRules;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.reach.CallbackUses;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.partitioner.reach.Stubs;
import dev.genet.internal.typecheck.CallCheck;
import dev.genet.internal.typecheck.Crossability;
import dev.genet.internal.typecheck.callback.StubType;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Finds what the enclave's code does with an object of the host that no stub can stand in for. */
public final class CallbackCheck {
  private static final Set<String> OF_THE_MONITOR = Set.of("wait", "notify", "notifyAll");

  private final Program program;
  private final Configuration configuration;
  private final Stubs stubs;
  private final CallCheck calls;
  private final Diagnostics diagnostics;

  private CallbackCheck(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Partition partition,
      Diagnostics diagnostics) {
    this.program = program;
    this.configuration = configuration;
    this.diagnostics = diagnostics;
    stubs = partition.stubs();
    calls = new CallCheck(program, configuration, crossability, partition.declared(), diagnostics);
  }

  public static void run(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Partition partition,
      Diagnostics diagnostics) {
    CallbackCheck check =
        new CallbackCheck(program, configuration, crossability, partition, diagnostics);
    for (StubType stub : partition.stubs().all()) {
      List<BoundaryMethod> offered = partition.stubs().methodsOf(stub);
      new CallbackUses(program, stub.types())
          .in(partition.enclave().reached())
          .filter(site -> check.meets(stub, site))
          .forEach(site -> check.check(stub, offered, site));
    }
  }

  /**
   * Where the analysis is blind, a value that the application declares with the stub's type is one.
   */
  private boolean meets(StubType stub, Site site) {
    List<AbstractInsnNode> origins = site.operand(site.subject());
    // The class's own methods run on the enclave's own instances, since a stub overrides them.
    if (!site.method().isStatic()
        && origins.stream()
            .allMatch(origin -> origin instanceof Origins.Parameter given && given.index == 0)) {
      return false;
    }
    Boolean seen = stubs.profiled().meets().apply(stub, site);
    if (seen != null) {
      return seen;
    }
    return configuration.isApplication(site.method().owner())
        && origins.stream()
            .map(origin -> declaredTypeOf(site.method(), origin))
            .filter(type -> type.getSort() == Type.OBJECT)
            .map(type -> program.find(type.getInternalName()))
            .anyMatch(
                type ->
                    type != null
                        && stub.types().contains(type)
                        && configuration.boundary().callbacks().keeps(type, type));
  }

  private static Type declaredTypeOf(MethodInfo method, AbstractInsnNode origin) {
    if (origin instanceof MethodInsnNode call) {
      return Type.getReturnType(call.desc);
    } else if (origin instanceof FieldInsnNode field) {
      return Type.getType(field.desc);
    }
    int index =
        origin instanceof Origins.Parameter given ? given.index - (method.isStatic() ? 0 : 1) : -1;
    return index < 0 ? Type.VOID_TYPE : Type.getArgumentTypes(method.descriptor())[index];
  }

  private void check(StubType stub, List<BoundaryMethod> offered, Site site) {
    if (site.instruction() instanceof FieldInsnNode access) {
      forbid(
          site,
          "uses the field " + access.name + " of",
          stub,
          "Add a method that does, and call that.");
    } else if (site.instruction() instanceof TypeInsnNode test) {
      checkTypeTest(stub, site, test);
    } else if (site.instruction() instanceof MethodInsnNode call) {
      checkCall(stub, offered, site, call);
    } else {
      forbid(
          site,
          "locks",
          stub,
          "The host would not see that lock. Move the guarded steps into one of its methods.");
    }
  }

  private void checkCall(
      StubType stub, List<BoundaryMethod> offered, Site site, MethodInsnNode call) {
    MethodInfo method = program.methodOf(call);
    if (method == null) {
      return;
    }
    if (method.owner().node().superName == null && method.has(Opcodes.ACC_FINAL)) {
      if (OF_THE_MONITOR.contains(method.name())
          || configuration.isApplication(site.method().owner())) {
        forbid(
            site, "calls " + method.name() + " on", stub, "Add a method that does, and call that.");
      }
    } else if (!method.isVirtual() || method.has(Opcodes.ACC_FINAL)) {
      forbid(
          site,
          "calls the " + (method.isVirtual() ? "final" : "private") + " method " + method + " of",
          stub,
          "No stub can override it. Call a method that is neither final nor private, or use an interface.");
    } else {
      offered.stream()
          .filter(called -> called.method().signature().equals(method.signature()))
          .forEach(called -> calls.checkCallback(site, called));
    }
  }

  /** A stub has only the types that rules name, where the host's object may have more. */
  private void checkTypeTest(StubType stub, Site site, TypeInsnNode test) {
    ClassInfo tested = test.desc.startsWith("[") ? null : program.find(test.desc);
    if (tested != null
        && !stub.supertypes().contains(tested)
        && stubs.facts().hostCode().get().instancesOf(tested).stream()
            .anyMatch(made -> stub.equals(stubs.facts().types().ofAll(made)))
        && (test.getOpcode() == Opcodes.INSTANCEOF || !isLeftToRunTime(site, test))) {
      forbid(
          site,
          "tests for the type " + tested + " in",
          stub,
          CallbackRules.canBeStubbed(tested)
              ? "To give its stub that type too, add <Callback>"
                  + tested
                  + "</Callback>. The host then chooses what those methods return."
              : "No stub can have that type. Test for an interface, and name it in a <Callback>.");
    }
  }

  /**
   * A cast that fails says so itself. The analysis merges what generic code holds, so it would take
   * many for wrong that are not. One behind a test of its own needs no second error.
   */
  private static boolean isLeftToRunTime(Site site, TypeInsnNode cast) {
    return site.operand(0).stream()
            .anyMatch(
                origin ->
                    declaredTypeOf(site.method(), origin)
                        .getDescriptor()
                        .equals("Ljava/lang/Object;"))
        || site.method().instructions(TypeInsnNode.class).stream()
            .anyMatch(
                test -> test.getOpcode() == Opcodes.INSTANCEOF && test.desc.equals(cast.desc));
  }

  private void forbid(Site site, String use, StubType stub, String remedy) {
    diagnostics.error(
        site, use + " a " + stub + ", which stays on the host. " + remedy + " [GEN202]");
  }
}
