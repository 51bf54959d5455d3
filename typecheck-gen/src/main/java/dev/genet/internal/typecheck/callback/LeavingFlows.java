package dev.genet.internal.typecheck.callback;

import dev.genet.internal.flow.Flow;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.typecheck.Crossability;
import dev.genet.internal.typecheck.Crossings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Finds the declarations behind which one of the enclave's own flows may leave. */
public final class LeavingFlows {
  private final Program program;
  private final Configuration configuration;
  private final Crossability crossability;
  private final Collection<ClassInfo> made;
  private final List<Use> uses = new ArrayList<>();
  private final Set<Map.Entry<String, Boolean>> visited = new HashSet<>();

  /**
   * One such declaration.
   *
   * @param resultOf the entry method, if the flow itself is its result
   */
  public record Use(Flow kind, Generic.Named declared, @Nullable BoundaryMethod resultOf) {
    /** What it is declared to yield. */
    public Generic element() {
      return declared.arguments().isEmpty() ? Generic.Named.OBJECT : declared.arguments().get(0);
    }
  }

  /** {@code made} are the classes of which the enclave has instances. */
  public LeavingFlows(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Collection<ClassInfo> made,
      Crossings.Calls calls) {
    this.program = program;
    this.configuration = configuration;
    this.crossability = crossability;
    this.made = made;
    calls.entryMethods().forEach(method -> visitOperands(method, true));
    calls.callbackMethods().forEach(method -> visitOperands(method, false));
    for (FieldInfo shared : configuration.boundary().sharedStatics()) {
      visit(Declaration.of(shared).result(), true, null);
    }
  }

  public List<Use> uses() {
    return List.copyOf(uses);
  }

  private void visitOperands(BoundaryMethod called, boolean isEntry) {
    if (!called.isEquals()) {
      List<Generic> types = Declaration.of(called.entry(), called.method()).types();
      types.subList(0, types.size() - 1).forEach(parameter -> visit(parameter, !isEntry, null));
      visit(types.get(types.size() - 1), isEntry, isEntry ? called : null);
    }
  }

  /** Into what is not the enclave's {@code own}, it can only put flows where that can change. */
  private void visit(Generic use, boolean own, @Nullable BoundaryMethod resultOf) {
    if (use instanceof Generic.ArrayOf array) {
      visit(array.component(), true, null);
    } else if (use instanceof Generic.Wildcard wildcard) {
      Generic bound = wildcard.upper() != null ? wildcard.upper() : wildcard.lower();
      if (bound != null) {
        visit(bound, own, null);
      }
    } else if (use instanceof Generic.Named named && !named.name().equals("java/lang/Class")) {
      Flow kind = Flow.declaredAs(named.name());
      if (kind != null && own) {
        uses.add(new Use(kind, named, resultOf));
      }
      named.arguments().forEach(argument -> visit(argument, own || kind == null, null));
      ClassInfo type = kind == null ? program.find(named.name()) : null;
      if (type != null && visited.add(Map.entry(type.name(), own))) {
        // Any of a library's classes fits Object, and many have a stream that never leaves.
        made.stream()
            .filter(each -> !type.isPlatform() || configuration.isApplication(each))
            .filter(each -> each.supertypes().contains(type) && isCopied(each))
            .forEach(each -> visitFields(each, own));
      }
    }
  }

  private boolean isCopied(ClassInfo type) {
    return !type.isInterface()
        && !type.enumOrSelf().isEnum()
        && !configuration.isEntryOrSubclass(type)
        && crossability.canCross(type)
        && !crossability.isStayingFlow(type);
  }

  private void visitFields(ClassInfo type, boolean own) {
    for (ClassInfo owner : type.lineage()) {
      for (FieldInfo field : owner.isPlatform() ? List.<FieldInfo>of() : owner.fields()) {
        if (!field.isStatic()) {
          visit(Declaration.of(field).result(), own || !field.has(Opcodes.ACC_FINAL), null);
        }
      }
    }
  }
}
