package dev.genet.internal.partitioner.sharing;

import com.google.common.collect.Maps;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.Activation;
import dev.genet.internal.typecheck.heap.Heap;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Point;
import dev.genet.internal.typecheck.heap.Side;
import dev.genet.internal.typecheck.heap.Slot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the static fields whose two copies differ where the program relies on there being one. */
final class StaticsCheck {
  private final ProgramAnalysis analysis;
  private final Configuration configuration;
  private final Accesses accesses;
  private final Order order;
  private final Remedies remedies;
  private final Diagnostics diagnostics;
  private final VaryingValues varying;

  /** What a rule covers or an error has named, and so needs no further error. */
  private final Set<HeapObject> settled = new HashSet<>();

  StaticsCheck(
      ProgramAnalysis analysis,
      Accesses accesses,
      Order order,
      Remedies remedies,
      Diagnostics diagnostics) {
    this.analysis = analysis;
    this.accesses = accesses;
    this.order = order;
    this.remedies = remedies;
    this.diagnostics = diagnostics;
    configuration = analysis.configuration;
    varying = new VaryingValues(analysis.program, configuration);
  }

  void run() {
    Map<Object, List<Access>> onHost = byField(Side.HOST);
    Map<Object, List<Access>> inEnclave = byField(Side.ENCLAVE);
    List<FieldInfo> fields = new ArrayList<>();
    for (Object key : onHost.keySet()) {
      if (key instanceof FieldInfo field
          && !field.owner().isPlatform()
          && !field.has(Opcodes.ACC_SYNTHETIC)) {
        if (remedies.hasRule(field)) {
          settled.addAll(contentsOf(field, Side.HOST));
          settled.addAll(contentsOf(field, Side.ENCLAVE));
        } else if (inEnclave.containsKey(field)) {
          fields.add(field);
        }
      }
    }
    fields.sort(Comparator.comparing(FieldInfo::toString));
    Set<FieldInfo> refused = new HashSet<>();
    for (FieldInfo field : fields) {
      List<Access> host = Objects.requireNonNull(onHost.get(field));
      List<Access> enclave = Objects.requireNonNull(inEnclave.get(field));
      if (reportsConflict(field, analysis.staticsOf(Side.HOST), host, enclave)
          || reportsConflict(field, analysis.staticsOf(Side.ENCLAVE), enclave, host)
          || reportsContents(field)
          || reportsInitialValue(field, host, enclave)) {
        refused.add(field);
      }
    }
    new DerivedStaticsCheck(analysis, accesses, remedies, varying, diagnostics)
        .run(
            firstUses(onHost),
            Maps.filterKeys(firstUses(inEnclave), one -> !refused.contains(one)));
  }

  /** Of the application's fields that have no rule. */
  private Map<FieldInfo, Access> firstUses(Map<Object, List<Access>> byField) {
    Map<FieldInfo, Access> uses = new TreeMap<>(Comparator.comparing(FieldInfo::toString));
    byField.forEach(
        (key, all) -> {
          if (key instanceof FieldInfo field
              && configuration.isApplication(field.owner())
              && !remedies.hasRule(field)) {
            all.stream()
                .filter(Accesses::observes)
                .filter(
                    read -> !ProgramAnalysis.taskOf(read.at().activation()).method.isInitializer())
                .findFirst()
                .ifPresent(read -> uses.put(field, read));
          }
        });
    return uses;
  }

  private Map<Object, List<Access>> byField(Side side) {
    return accesses.to(analysis.staticsOf(side)).stream()
        .collect(Collectors.groupingBy(Access::key, LinkedHashMap::new, Collectors.toList()));
  }

  private Set<HeapObject> contentsOf(FieldInfo field, Side side) {
    return Heap.reachableFrom(analysis.valueOf(field, side).objects());
  }

  /** Each side's objects are matched by the instruction that makes them. */
  private boolean reportsContents(FieldInfo field) {
    Set<HeapObject> onHost = contentsOf(field, Side.HOST);
    Set<HeapObject> inEnclave = contentsOf(field, Side.ENCLAVE);
    Map<Object, List<HeapObject>> twins =
        inEnclave.stream()
            .filter(object -> !onHost.contains(object))
            .collect(Collectors.groupingBy(StaticsCheck::originOf));
    for (HeapObject one : onHost) {
      for (HeapObject other : twins.getOrDefault(originOf(one), List.of())) {
        List<Access> host = accesses.toItAndItsArguments(one);
        List<Access> enclave = accesses.toItAndItsArguments(other);
        if (!settled.contains(one)
            && !isHeldByAnother(one, field)
            && (reportsConflict(field, one, host, enclave)
                || reportsConflict(field, other, enclave, host))) {
          settled.addAll(onHost);
          return true;
        }
      }
    }
    return false;
  }

  /** The field that holds an object itself is the one to name, if both sides use that. */
  private boolean isHeldByAnother(HeapObject object, FieldInfo field) {
    return !analysis.valueOf(field, Side.HOST).contains(object)
        && analysis.staticsOf(Side.HOST).fields().entrySet().stream()
            .anyMatch(
                held ->
                    held.getValue().contains(object)
                        && held.getKey() instanceof FieldInfo other
                        && !other.has(Opcodes.ACC_SYNTHETIC)
                        && analysis.staticsOf(Side.ENCLAVE).fields().containsKey(other));
  }

  static Object originOf(HeapObject object) {
    if (object instanceof Unknown unknown) {
      return unknown.name;
    }
    return object.birth == null ? object : List.of(object.birth.instruction(), object.type);
  }

  private boolean reportsConflict(
      FieldInfo field, HeapObject written, List<Access> ofWriter, List<Access> ofReader) {
    Set<AbstractInsnNode> tried = new HashSet<>();
    for (Access write : ofWriter) {
      if (!accesses.changes(write, written)
          || isInInitializerOf(write, field)
          || isSetup(write.at(), written)) {
        continue;
      }
      List<Access> same =
          ofReader.stream().filter(other -> other.key().equals(write.key())).toList();
      // What a library writes on both sides is a cache, which each fills for itself.
      if (!configuration.isApplication(field.owner()) && !isMeant(write, field, same)) {
        continue;
      }
      List<Access> reads =
          same.stream()
              .filter(
                  read ->
                      Accesses.observes(read)
                          && !isPrivateUse(write, read, same)
                          && !isInInitializerOf(read, field))
              .toList();
      if (reads.isEmpty() || !tried.add(write.at().instruction())) {
        continue;
      }
      List<Point> writes =
          ofWriter.stream()
              .map(Access::at)
              .filter(at -> at.instruction() == write.at().instruction())
              .filter(at -> !isSetup(at, written))
              .toList();
      List<Access> found = order.after(writes, overwritesAmong(same), reads);
      if (!found.isEmpty()) {
        Side writer =
            analysis.staticsOf(Side.HOST) == written
                    || contentsOf(field, Side.HOST).contains(written)
                ? Side.HOST
                : Side.ENCLAVE;
        diagnostics.error(
            accesses.placeOf(write),
            "the "
                + writer
                + (write.key().equals(field)
                    ? " writes the static field "
                    : " changes what is in the static field ")
                + field
                + ", and the "
                + writer.other()
                + " then reads its own copy in "
                + accesses.placeOf(found.get(0))
                + ". "
                + remedies.forStatic(field)
                + " [GEN217]");
        return true;
      }
    }
    return false;
  }

  /** Whether the application changes a library's static field on purpose. */
  private boolean isMeant(Access write, FieldInfo field, List<Access> ofReader) {
    Activation entrance = accesses.entranceToLibrary(write.at().activation());
    if (entrance == null) {
      return write.at().activation().method.fieldAccesses().stream()
          .anyMatch(use -> field.equals(analysis.program.fieldOf(use)));
    }
    return ofReader.stream().noneMatch(Access::writes)
        && write.at().activation().depth - entrance.depth <= 1
        && entrance.method.name().matches("(set|register|add|put|install|enable|disable)([A-Z].*)?")
        && !Idioms.setsUpOnce(write.at().activation().method);
  }

  /** Whether it is part of what each side does to give its own copy the same start. */
  private boolean isSetup(Point write, HeapObject written) {
    Activation task = ProgramAnalysis.taskOf(write.activation());
    Point birth = written.birth;
    for (Activation at = write.activation();
        ;
        at = Objects.requireNonNull(at.caller).activation()) {
      Activation around = at;
      boolean makesIt = birth == null || birth.activation().enclosing(one -> one == around) != null;
      if (analysis.runsOnBothSides(at.method)
          && (at.method.isInitializer()
              || Idioms.setsUpOnce(at.method)
              || (makesIt && Idioms.loadsStatics(at.method)))) {
        return true;
      } else if (at == task) {
        return false;
      }
    }
  }

  private static boolean isInInitializerOf(Access access, FieldInfo field) {
    return ProgramAnalysis.taskOf(access.at().activation()).method == field.owner().initializer();
  }

  /** Whether one method uses the object as a memo, or as scratch space that it empties. */
  private boolean isPrivateUse(Access write, Access read, List<Access> ofReader) {
    MethodInfo method = write.at().activation().method;
    if (read.at().activation().method != method) {
      return false;
    }
    return (Idioms.memoizes(write, read) && !varying.isAskedForIn(method))
        || ofReader.stream()
            .anyMatch(
                own ->
                    own.kind() == Access.Kind.REPLACE
                        && own.call() != null
                        && own.value() == null
                        && own.at().activation().method == method);
  }

  /** Where the reader gives its own copy a new value. An array is taken to be filled as a whole. */
  private Set<Point> overwritesAmong(List<Access> ofReader) {
    Set<Point> overwrites = new HashSet<>();
    for (Access own : ofReader) {
      Point at = own.at();
      MethodInsnNode call = own.call();
      boolean fills =
          call == null
              ? own.key() == Slot.CONTENTS
              : call.name.matches("fill|arraycopy|read.*|nextBytes|getChars");
      if (Accesses.replaces(own)) {
        overwrites.add(at);
      } else if (own.writes()
          && fills
          && analysis.runsOnBothSides(at.activation().method)
          && !readsFirst(at, ofReader)) {
        JumpInsnNode loop = Order.loopAround(at);
        overwrites.add(loop == null ? at : new Point(at.activation(), loop.label));
      }
    }
    return overwrites;
  }

  private static boolean readsFirst(Point write, List<Access> all) {
    return all.stream()
        .anyMatch(
            read ->
                read.kind() == Access.Kind.READ
                    && read.at().activation() == write.activation()
                    && read.at().index() < write.index());
  }

  private boolean reportsInitialValue(FieldInfo field, List<Access> host, List<Access> enclave) {
    Access onHost = firstUse(field, host);
    Access inEnclave = firstUse(field, enclave);
    if (onHost == null || inEnclave == null || !configuration.isApplication(field.owner())) {
      return false;
    }
    for (VaryingValues.Source source : varying.of(field)) {
      FieldInfo part = source.part();
      if (part == null || (isRead(field, part, Side.HOST) && isRead(field, part, Side.ENCLAVE))) {
        String setting = source.setting();
        diagnostics.error(
            source.site(),
            "each side gives the static field "
                + field
                + " a value of its own, from "
                + source.name()
                + ". The host uses it in "
                + accesses.placeOf(onHost)
                + ", and the enclave in "
                + accesses.placeOf(inEnclave)
                + ". "
                + (setting == null
                    ? ""
                    : "Add <Setting>"
                        + setting
                        + "</Setting>, which lets the host choose that value. Otherwise: ")
                + remedies.forStatic(field)
                + " [GEN218]");
        return true;
      }
    }
    return false;
  }

  private static @Nullable Access firstUse(FieldInfo field, List<Access> all) {
    return all.stream()
        .filter(read -> Accesses.observes(read) && !isInInitializerOf(read, field))
        .findFirst()
        .orElse(null);
  }

  private boolean isRead(FieldInfo field, FieldInfo part, Side side) {
    return contentsOf(field, side).stream()
        .flatMap(object -> accesses.toItAndItsArguments(object).stream())
        .anyMatch(
            read ->
                read.key().equals(part)
                    && Accesses.observes(read)
                    && !isInInitializerOf(read, field));
  }
}
