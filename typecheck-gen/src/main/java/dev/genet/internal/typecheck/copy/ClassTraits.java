package dev.genet.internal.typecheck.copy;

import com.google.common.base.Suppliers;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.wire.Traits;
import dev.genet.internal.wire.Traits.Role;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Reads, from the code of the classes that cross, what their copies need beyond their fields. */
public final class ClassTraits {
  private static final String RESOLVE = "readResolve()Ljava/lang/Object;";
  private static final String REPLACE = "writeReplace()Ljava/lang/Object;";
  private static final List<String> READERS =
      List.of(
          REPLACE,
          "readObject(Ljava/io/ObjectInputStream;)V",
          "readExternal(Ljava/io/ObjectInput;)V");

  private final MethodSummaries summaries;
  private final Map<ClassInfo, Reading> readings = new HashMap<>();

  /** All that is known of one class. Most are only asked whether they can be constants. */
  private final class Reading {
    final List<FieldInfo> fields;
    final FieldWrites writes;
    private final Supplier<Hashing> hashing;
    private final Supplier<Placement> placement;
    final @Nullable MethodInfo resolver;

    Reading(ClassInfo type) {
      fields =
          type.lineage().stream()
              .filter(owner -> !owner.isPlatform())
              .flatMap(
                  owner -> owner.fields().stream().sorted(Comparator.comparing(FieldInfo::name)))
              .filter(field -> !field.isStatic())
              .toList();
      writes = new FieldWrites(summaries, type);
      hashing = Suppliers.memoize(() -> new Hashing(summaries, type, fields, writes));
      placement = Suppliers.memoize(() -> new Placement(summaries, type));
      MethodInfo hook = type.isSubtypeOf("java/io/Serializable") ? inherited(type, RESOLVE) : null;
      resolver =
          hook == null || Set.of(ValueSource.THIS).containsAll(summaries.of(type, hook).returns)
              ? null
              : hook;
    }

    Hashing hashing() {
      return hashing.get();
    }

    Placement placement() {
      return placement.get();
    }

    boolean isImmutable() {
      return fields.stream()
          .allMatch(
              field ->
                  writes.isFixed(field) || writes.isView(field) || hashing().memos.contains(field));
    }

    /** What a table keeps of its keys' hashes is renewed with the table. */
    boolean renewsHash() {
      return !placement().isTable()
          && (hashing().local || !hashing().known || !hashing().hashed.isEmpty());
    }

    int[] positionsOf(Predicate<FieldInfo> wanted) {
      return IntStream.range(0, fields.size()).filter(i -> wanted.test(fields.get(i))).toArray();
    }
  }

  public ClassTraits(Program program) {
    summaries = new MethodSummaries(program);
  }

  /** The traits of those that have any, by binary name. */
  public Map<String, Traits> of(Collection<ClassInfo> crossing) {
    List<ClassInfo> copied = crossing.stream().filter(type -> !type.isEnum()).toList();
    Set<FieldInfo> keys = new HashSet<>();
    copied.stream()
        .filter(type -> !(isContainer(type) && hasSerialForm(type)))
        .filter(type -> readingOf(type).placement().isTable())
        .forEach(type -> keys.addAll(readingOf(type).placement().keysAmong(copied)));
    Set<ClassInfo> serial = rebuiltBySerialForm(copied);
    Map<String, Traits> traits = new TreeMap<>();
    copied.forEach(
        type -> traits.put(type.toString(), traitsOf(type, keys, serial.contains(type))));
    return traits;
  }

  /** The methods that the codecs call by reflection to mend copies of these classes. */
  public List<MethodInfo> methodsToKeep(Collection<ClassInfo> crossing) {
    return crossing.stream()
        .filter(type -> !type.isEnum())
        .map(this::readingOf)
        .flatMap(
            reading ->
                Stream.of(reading.resolver, reading.renewsHash() ? reading.hashing().recipe : null))
        .filter(Objects::nonNull)
        .toList();
  }

  /**
   * The tables among these classes that have a serial form, and the classes that stand in for them.
   */
  public List<ClassInfo> serialForms(Collection<ClassInfo> crossing) {
    List<ClassInfo> forms = new ArrayList<>();
    for (ClassInfo table :
        rebuiltBySerialForm(crossing.stream().filter(type -> !type.isEnum()).toList())) {
      forms.add(table);
      Stream.ofNullable(inherited(table, REPLACE))
          .flatMap(hook -> summaries.of(table, hook).returns.stream())
          .filter(ValueSource.Made.class::isInstance)
          .forEach(made -> forms.add(((ValueSource.Made) made).type()));
    }
    return forms;
  }

  /** Whether an instance may cross as the other side's own constant. */
  boolean mayBeConstant(ClassInfo type) {
    return !type.isEnum() && (readingOf(type).resolver != null || readingOf(type).isImmutable());
  }

  static boolean isContainer(ClassInfo type) {
    return type.isSubtypeOf("java/util/Map") || type.isSubtypeOf("java/util/Collection");
  }

  /** Then a class that only uses it is no table. */
  static boolean mendsItself(ClassInfo type) {
    return isContainer(type) || hasSerialForm(type);
  }

  private static boolean hasSerialForm(ClassInfo type) {
    return type.isSubtypeOf("java/io/Serializable")
        && READERS.stream().anyMatch(hook -> inherited(type, hook) != null);
  }

  private static @Nullable MethodInfo inherited(ClassInfo type, String signature) {
    return type.lineage().stream()
        .filter(owner -> !owner.isPlatform())
        .map(owner -> owner.declared(signature))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** A table of an inner class is rebuilt with its outer object. */
  private Set<ClassInfo> rebuiltBySerialForm(List<ClassInfo> copied) {
    Set<String> outer = new HashSet<>();
    for (ClassInfo type : copied) {
      readingOf(type).fields.stream()
          .filter(field -> field.has(Opcodes.ACC_SYNTHETIC) && field.name().startsWith("this$"))
          .filter(field -> readingOf(type).placement().isTable())
          .forEach(field -> outer.add(field.type().getInternalName()));
    }
    return copied.stream()
        .filter(ClassTraits::hasSerialForm)
        .filter(
            type ->
                readingOf(type).placement().isTable()
                    || type.lineage().stream().anyMatch(owner -> outer.contains(owner.name())))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private Traits traitsOf(ClassInfo type, Set<FieldInfo> keys, boolean serial) {
    Reading reading = readingOf(type);
    Hashing hashing = reading.hashing();
    Placement placement = reading.placement();
    boolean table = placement.isTable();
    boolean renews = reading.renewsHash();
    int[][] roles = new int[Role.COUNT][0];
    roles[Role.VIEW] = reading.positionsOf(reading.writes::isView);
    roles[Role.MEMO] = reading.positionsOf(hashing.memos::contains);
    roles[Role.MEMO_UNSET] =
        hashing.memos.stream().mapToInt(reading.writes::initialValueOf).toArray();
    roles[Role.HASHED] = reading.positionsOf(hashing.hashed::contains);
    roles[Role.KEY] = reading.positionsOf(keys::contains);
    if (renews) {
      roles[Role.HASH] = reading.positionsOf(hashing.stored::contains);
      roles[Role.INGREDIENT] =
          hashing.ingredients.stream().mapToInt(reading.fields::indexOf).toArray();
    }
    if (table) {
      roles[Role.SLOTS] = reading.positionsOf(placement.slots::contains);
      roles[Role.COUNTER] = reading.positionsOf(field -> reading.writes.counts(field, false));
      roles[Role.SIZE] =
          reading.positionsOf(
              field -> field.node().desc.equals("I") && reading.writes.counts(field, true));
    }
    int flags =
        (reading.isImmutable() ? Traits.IMMUTABLE : 0)
            | (table ? Traits.TABLE : 0)
            | (table && placement.isTwoWay() ? Traits.TWO_WAY : 0)
            | (table && placement.isByIdentity() ? Traits.BY_IDENTITY : 0)
            | (table && placement.findsOnlyByGet() ? Traits.FINDS_BY_GET : 0)
            | (serial ? Traits.SERIAL_FORM : 0)
            | (reading.resolver != null ? Traits.RESOLVES : 0)
            | (hashing.local ? Traits.LOCAL_HASH : 0)
            | (hashing.known ? Traits.KNOWN_HASH : 0);
    return new Traits(
        flags, roles, renews && hashing.recipe != null ? hashing.recipe.signature() : "");
  }

  private Reading readingOf(ClassInfo type) {
    return readings.computeIfAbsent(type, Reading::new);
  }
}
