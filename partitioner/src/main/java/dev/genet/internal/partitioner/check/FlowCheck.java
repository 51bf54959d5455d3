package dev.genet.internal.partitioner.check;

import dev.genet.internal.flow.Flow;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Origins;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.CallbackRules;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.typecheck.callback.FlowFacts;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Finds where a facade cannot stand in for a flow, and where a flow would go around a shield. */
public final class FlowCheck {
  private final Program program;
  private final Configuration configuration;
  private final Partition partition;
  private final FlowFacts flows;
  private final Diagnostics diagnostics;

  private FlowCheck(
      Program program, Configuration configuration, Partition partition, Diagnostics diagnostics) {
    this.program = program;
    this.configuration = configuration;
    this.partition = partition;
    this.diagnostics = diagnostics;
    flows = partition.stubs().facts().flows();
  }

  public static void run(
      Program program, Configuration configuration, Partition partition, Diagnostics diagnostics) {
    FlowCheck check = new FlowCheck(program, configuration, partition, diagnostics);
    for (BoundaryMethod entryMethod : partition.entryMethods()) {
      entryMethod.method().instructions(TypeInsnNode.class).stream()
          .filter(
              test ->
                  test.getOpcode() == Opcodes.INSTANCEOF || test.getOpcode() == Opcodes.CHECKCAST)
          .forEach(test -> check.checkTypeTest(entryMethod, test));
      check.checkShieldedResult(entryMethod);
    }
  }

  /** A facade has only the declared type, where the host's flow may have more. */
  private void checkTypeTest(BoundaryMethod entryMethod, TypeInsnNode test) {
    MethodInfo method = entryMethod.method();
    ClassInfo tested = test.desc.startsWith("[") ? null : program.find(test.desc);
    Site site = new Site(method, test);
    int receivers = method.isStatic() ? 0 : 1;
    for (AbstractInsnNode origin : site.operand(0)) {
      int parameter = origin instanceof Origins.Parameter given ? given.index - receivers : -1;
      Flow kind =
          parameter < 0
              ? null
              : Flow.declaredAs(
                  Type.getArgumentTypes(method.descriptor())[parameter].getInternalName());
      if (tested != null
          && kind != null
          && !flows.classOf(kind.shownAs()).supertypes().contains(tested)
          && permittedAt(entryMethod, parameter).contains(FlowFacts.wireClassOf(kind.stub()))
          && hostHasFlowOf(kind, tested)) {
        diagnostics.error(
            site,
            "tests for the type "
                + tested
                + " in a flow of the host, which arrives as a mere "
                + kind.shownAs()
                + (CallbackRules.canBeStubbed(tested)
                    ? ". To keep that type, add "
                        + CallbackRules.lineFor(
                            entryMethod.entry() + "#" + method.name(),
                            method.parameterName(parameter),
                            tested)
                        + ". The host then chooses what its methods return."
                    : ". Use only that type's methods.")
                + " [GEN228]");
      }
    }
  }

  private Set<WireClass> permittedAt(BoundaryMethod entryMethod, int parameter) {
    InputProfiles profiles = partition.profiles();
    List<InputProfiles.Root> roots =
        Objects.requireNonNull(profiles.roots().get(Operation.of(entryMethod)));
    MethodInfo method = entryMethod.method();
    int receivers = method.isStatic() || method.isConstructor() ? 0 : 1;
    return profiles.states().get(roots.get(receivers + parameter).state()).rules().keySet();
  }

  private boolean hostHasFlowOf(Flow kind, ClassInfo tested) {
    return Stream.concat(
            partition.host().instantiated().stream(), partition.host().platformClasses().stream())
        .filter(type -> type.supertypes().containsAll(List.of(tested, flows.classOf(kind.type))))
        .filter(type -> !configuration.boundary().callbacks().types().containsKey(tested))
        .anyMatch(flows::stays);
  }

  /** What the shielded class's flow yields later is plain text that the shield never sees. */
  private void checkShieldedResult(BoundaryMethod entryMethod) {
    ClassInfo entry = entryMethod.entry();
    ClassInfo shield = configuration.boundary().shields().get(entry);
    MethodInfo method = entryMethod.method();
    MethodInfo own = shield == null ? null : shield.resolveMethod(method.signature());
    if (own != null
        && !configuration.includedByName().contains(method)
        && Declaration.of(entry, method)
            .result()
            .classNames()
            .anyMatch(name -> Flow.declaredAs(name) != null)
        && own.returnedValues().anyMatch(origin -> comesFrom(entry, origin))) {
      diagnostics.error(
          own,
          "returns a flow of "
              + entry
              + " as it is, so what that yields would go around the shield."
              + " Return a wrapper that encrypts. To let it cross unshielded, add <Include>"
              + entry
              + "#"
              + method.name()
              + "</Include>. [GEN229]");
    }
  }

  private boolean comesFrom(ClassInfo entry, AbstractInsnNode origin) {
    Item source =
        origin instanceof MethodInsnNode call
            ? program.methodOf(call)
            : origin instanceof FieldInsnNode read ? program.fieldOf(read) : null;
    return source != null
        && !source.owner().isPlatform()
        && entry.lineage().contains(source.owner());
  }
}
