package dev.genet.internal.partitioner.check;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.typecheck.CallCheck;
import dev.genet.internal.typecheck.Crossability;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds what the host's code does with entry classes that no proxy can stand in for. */
public final class HostUseCheck {
  private final Program program;
  private final Configuration configuration;
  private final CallCheck calls;
  private final Diagnostics diagnostics;

  /** By each class through which a call can name them, and then their signature. */
  private final Map<Map.Entry<ClassInfo, String>, List<BoundaryMethod>> entryMethods =
      new HashMap<>();

  private final Set<BoundaryMethod> closed;
  private final Set<ClassInfo> lineagesOfEntries = new HashSet<>();
  private final Set<ClassInfo> supertypesOnHost = new HashSet<>();
  private final Set<ClassInfo> lineagesOnHost = new HashSet<>();
  private final Set<BoundaryMethod> called = new HashSet<>();

  private HostUseCheck(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Partition partition,
      Diagnostics diagnostics) {
    this.program = program;
    this.configuration = configuration;
    this.diagnostics = diagnostics;
    calls = new CallCheck(program, configuration, crossability, partition.declared(), diagnostics);
    closed = new HashSet<>(partition.closed());
    Stream.concat(partition.entryMethods().stream(), partition.closed().stream())
        .forEach(this::index);
    configuration.entryClasses().forEach(entry -> lineagesOfEntries.addAll(entry.lineage()));
    for (ClassInfo type : partition.host().instantiated()) {
      supertypesOnHost.addAll(type.supertypes());
      lineagesOnHost.addAll(type.lineage());
    }
  }

  private void index(BoundaryMethod entryMethod) {
    for (ClassInfo named : entryMethod.entry().supertypes()) {
      entryMethods
          .computeIfAbsent(
              Map.entry(named, entryMethod.method().signature()), key -> new ArrayList<>())
          .add(entryMethod);
    }
  }

  public static void run(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Partition partition,
      Diagnostics diagnostics) {
    HostUseCheck check =
        new HostUseCheck(program, configuration, crossability, partition, diagnostics);
    partition.host().sites(AbstractInsnNode.class).forEach(check::checkInstruction);
    configuration.boundary().sharedStatics().forEach(check.calls::checkSharedStatic);
    if (configuration.mainClass() == null) {
      partition.entryMethods().stream()
          .filter(entryMethod -> !check.called.contains(entryMethod))
          .forEach(check.calls::checkUncalled);
    }
  }

  private void checkInstruction(Site site) {
    DynamicCall dynamic = DynamicCall.at(site.instruction());
    if (site.instruction() instanceof MethodInsnNode call) {
      checkCall(site, call.owner, call.name + call.desc);
    } else if (site.instruction() instanceof FieldInsnNode access) {
      checkField(site, access);
    } else if (dynamic != null) {
      for (Handle handle : dynamic.handles()) {
        checkCall(site, handle.getOwner(), handle.getName() + handle.getDesc());
      }
    }
  }

  private void checkCall(Site site, String ownerName, String signature) {
    ClassInfo named = program.find(ownerName);
    if (named == null) {
      return;
    }
    if (signature.startsWith(MethodInfo.CONSTRUCTOR)
        && !configuration.isEntry(named)
        && configuration.isEntryOrSubclass(named)) {
      diagnostics.error(
          site,
          named
              + " extends an entry class, but is made on the host. Make it an <EntryClass> too, or make it in the enclave. [GEN204]");
    }
    for (BoundaryMethod entryMethod :
        entryMethods.getOrDefault(Map.entry(named, signature), List.of())) {
      if (entryMethod.entry() == named
          || (entryMethod.method().isVirtual() && canOnlyBeEntry(named))) {
        called.add(entryMethod);
        if (closed.contains(entryMethod)) {
          diagnostics.error(
              site,
              "the host calls "
                  + entryMethod
                  + ", which its shield does not override. Override it, or offer it unshielded with <Include>"
                  + entryMethod.entry()
                  + "#"
                  + entryMethod.method().name()
                  + "</Include>. [GEN206]");
        } else {
          calls.checkCall(site, entryMethod);
          if (entryMethod.method().owner().isPlatform()
              && entryMethod
                  .method()
                  .name()
                  .matches("keySet|values|entrySet|subList|.*(Map|Set)")) {
            diagnostics.warn(
                site,
                entryMethod
                    + " returns a view, of which the host gets a copy. Make changes through the entry object's own methods. [GEN301]");
          }
        }
      }
    }
  }

  /** A call through a supertype surely reaches the enclave only if the host has no other kind. */
  private boolean canOnlyBeEntry(ClassInfo receiver) {
    return !receiver.isPlatform() && !supertypesOnHost.contains(receiver);
  }

  private void checkField(Site site, FieldInsnNode access) {
    ClassInfo named = program.find(access.owner);
    FieldInfo field = program.fieldOf(access);
    if (named == null || field == null || configuration.isEntryOrSubclass(site.method().owner())) {
      return;
    }
    boolean inherited = !named.isPlatform() && lineagesOfEntries.contains(named);
    boolean hostHasItsOwn = inherited && lineagesOnHost.contains(named);
    if (!field.isStatic() && hostHasItsOwn && !configuration.isEntry(named)) {
      // The superclass's own code is rewritten to check at run time.
      if (!site.method().owner().lineage().contains(named)) {
        diagnostics.warn(
            site,
            "the host uses the field "
                + field
                + ", which is empty if the object is an entry object. Add a method to "
                + named
                + " and call that. [GEN304]");
      }
    } else if (!field.isStatic() && inherited) {
      diagnostics.error(
          site,
          "the host uses the field "
              + field
              + " of an entry object, which lives in the enclave. Add a method to "
              + named
              + " and call that. [GEN203]");
    } else if (field.isStatic()
        && configuration.isEntry(field.owner())
        && field.isSetByInitializer()
        && !configuration.holdsCompanion(field)
        && (configuration.frameworks().adapterOf(field.owner()) == null
            || field.initialText() == null)) {
      diagnostics.error(
          site,
          "the host uses "
              + field
              + ", which only the enclave initializes. Add a static method that returns it, or move it to another class. [GEN203]");
    }
  }
}
