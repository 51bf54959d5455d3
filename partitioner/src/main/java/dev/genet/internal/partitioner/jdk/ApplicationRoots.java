package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;

/**
 * Starts the JDK's analysis from the shredded application: its code, its reflection and its rules.
 */
final class ApplicationRoots {
  private static final Reason APPLICATION = Reason.Kind.APPLICATION.root();

  private final Solver solver;
  private final Findings findings;
  private final Services services;
  private final Set<Item> included = new HashSet<>();

  ApplicationRoots(Solver solver, Findings findings, Services services) {
    this.solver = solver;
    this.findings = findings;
    this.services = services;
  }

  /** Whether a rule keeps all of it, whatever the build would conclude. */
  boolean isIncluded(MethodInfo method) {
    return included.contains(method) || included.contains(method.owner());
  }

  /** Records what the statements' conditions ask about, and keeps nothing yet. */
  void note(ClassesInMemory shredded, Slice slice) {
    for (String name : shredded.byName().keySet()) {
      ClassInfo type = solver.program.get(name);
      type.directSupertypeNames().forEach(parent -> note(parent, null));
      type.methods().forEach(method -> method.node().instructions.forEach(this::note));
    }
    for (Slice.PlatformUse use : slice.platformUses()) {
      Item item = use.item();
      ClassInfo owner = solver.program.find(item.owner().name());
      note(item.owner().name(), item instanceof MethodInfo method ? method.name() : null);
      if (owner != null && use.reason().kind() == Reason.Kind.INCLUDE_RULE) {
        included.add(
            item instanceof MethodInfo method
                ? Objects.requireNonNull(owner.declared(method.signature()))
                : item instanceof ClassInfo ? owner : item);
      }
    }
  }

  void add(ClassesInMemory shredded, Slice slice) {
    for (String name : shredded.byName().keySet()) {
      ClassInfo type = solver.program.get(name);
      solver.keep(type, APPLICATION);
      type.fields().forEach(field -> solver.keep(field, APPLICATION));
      type.methods().forEach(method -> solver.reach(method, APPLICATION));
      // What the build generated is made by Genet's runtime.
      if (!slice.classNames().contains(name)) {
        solver.instantiate(type, APPLICATION);
      }
    }
    slice
        .instantiated()
        .forEach(type -> solver.instantiate(solver.program.get(type.name()), APPLICATION));
    slice.platformClasses().forEach(type -> solver.mention(type.name(), APPLICATION));
    slice.platformUses().forEach(use -> add(use.item(), use.reason()));
    slice.methodsOfAnyClass().forEach((name, reason) -> lookUpOnAny(slice, name, reason));
    if (findings.applicationUses.contains("java.util.ServiceLoader")) {
      slice.platformClasses().forEach(type -> services.load(type.name(), APPLICATION));
    }
  }

  private void add(Item unlinked, Reason reason) {
    ClassInfo owner = solver.program.find(unlinked.owner().name());
    if (owner == null) {
      return;
    }
    if (unlinked instanceof MethodInfo method) {
      solver.use(Objects.requireNonNull(owner.declared(method.signature())), reason);
    } else if (unlinked instanceof FieldInfo field) {
      solver.use(
          Objects.requireNonNull(owner.resolveField(field.name(), field.node().desc)), reason);
    } else if (reason.kind() == Reason.Kind.INCLUDE_RULE) {
      JdkSide.useWholly(solver, owner, reason);
      services.load(owner.name(), reason);
    } else if (reason.kind() == Reason.Kind.DYNAMIC_PROXY) {
      solver.instantiate(owner, reason);
    } else {
      solver.keep(owner, reason);
      solver.initialize(owner, owner);
    }
  }

  /** Of the JDK's classes, only those that the application names are taken to be meant. */
  private void lookUpOnAny(Slice slice, String name, Reason reason) {
    slice.platformClasses().stream()
        .flatMap(type -> type.methods().stream())
        .filter(method -> method.name().equals(name) && method.has(Opcodes.ACC_PUBLIC))
        .forEach(method -> add(method, reason));
  }

  private void note(AbstractInsnNode instruction) {
    Handle call = Site.targetOf(instruction);
    if (call != null) {
      ClassInfo named = solver.program.find(call.getOwner());
      MethodInfo resolved =
          named == null ? null : named.resolveMethod(call.getName() + call.getDesc());
      note(call.getOwner(), call.getName());
      note(resolved == null ? call.getOwner() : resolved.owner().name(), call.getName());
    } else if (instruction instanceof FieldInsnNode field) {
      note(field.owner, field.name);
    }
    LiveCode.textsIn(List.of(instruction)).forEach(findings.applicationTexts::add);
  }

  private void note(String owner, @Nullable String member) {
    if (solver.program.jdk().ownsPackageOf(owner)) {
      String name = owner.replace('/', '.');
      findings.applicationUses.add(name);
      if (member != null) {
        findings.applicationUses.addAll(List.of(name + "#" + member, "#" + member));
      }
    }
  }
}
