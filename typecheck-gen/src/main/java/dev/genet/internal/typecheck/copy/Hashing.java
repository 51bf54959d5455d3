package dev.genet.internal.typecheck.copy;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Site;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** What goes into the hash of a class's instances, and whether they keep it. */
final class Hashing {
  private final MethodSummaries summaries;
  private final ClassInfo type;
  private final List<FieldInfo> fields;
  private final FieldWrites writes;

  /** Those that {@code hashCode} fills when it is first called. */
  final List<FieldInfo> memos = new ArrayList<>();

  /** Those that hold the hash from the start. */
  final List<FieldInfo> stored = new ArrayList<>();

  final Set<FieldInfo> hashed = new LinkedHashSet<>();

  /** Whether {@link #hashed} is all. */
  boolean known = true;

  /** Whether an identity hash goes in that is not of a field's value. */
  boolean local;

  /** What computes the {@link #stored} hash from the {@link #ingredients}. */
  @Nullable MethodInfo recipe;

  List<FieldInfo> ingredients = List.of();

  Hashing(MethodSummaries summaries, ClassInfo type, List<FieldInfo> fields, FieldWrites writes) {
    this.summaries = summaries;
    this.type = type;
    this.fields = fields;
    this.writes = writes;
    MethodInfo hashCode = type.select("hashCode()I", false).stream().findFirst().orElse(null);
    if (hashCode == null || hashCode.owner().isPlatform()) {
      known = false;
    } else {
      read(hashCode);
    }
  }

  private void read(MethodInfo hashCode) {
    MethodSummary summary = summaries.of(type, hashCode);
    known = hashCode.instructions(InvokeDynamicInsnNode.class).isEmpty();
    List<FieldInfo> returned =
        MethodSummary.fieldsAmong(summary.returns)
            .filter(field -> fields.contains(field) && MethodSummary.isNumber(field))
            .toList();
    boolean memoizes =
        returned.stream()
            .anyMatch(field -> !summary.hashesAmong(summary.storedIn(field)).isEmpty());
    for (ValueSource.Hash hash : summary.hashesAmong(summary.returns)) {
      note(hash, summary, memoizes);
    }
    if (returned.stream().anyMatch(summary.stores::containsKey)) {
      fields.stream()
          .filter(
              field ->
                  summary.stores.containsKey(field)
                      && (MethodSummary.isNumber(field) || field.type().getSort() < Type.ARRAY))
          .forEach(memos::add);
    }
    // A record's constructor runs again anyway.
    returned.stream()
        .filter(field -> !memos.contains(field) && !type.isRecord())
        .forEach(this::readStoresOf);
    if (stored.size() == 1) {
      findRecipe(stored.get(0));
    }
  }

  private void readStoresOf(FieldInfo field) {
    for (MethodInfo method : mayStore(field)) {
      MethodSummary summary = summaryOf(method);
      for (ValueSource.Hash hash : summary.hashesAmong(summary.storedIn(field))) {
        if (note(hash, summary, true) && !stored.contains(field)) {
          stored.add(field);
        }
      }
    }
  }

  /** Those that store into it, and those that call one of them. */
  private List<MethodInfo> mayStore(FieldInfo field) {
    Set<MethodInfo> direct =
        writes.storesOf(field).stream().map(Site::method).collect(Collectors.toSet());
    return writes.methods.stream()
        .filter(
            method ->
                direct.contains(method)
                    || method.calls().stream()
                        .anyMatch(call -> direct.contains(summaries.program.methodOf(call))))
        .toList();
  }

  /**
   * Returns whether the other side could compute this hash. A kept identity hash of the object
   * itself is a number like any other.
   */
  private boolean note(ValueSource.Hash hash, MethodSummary summary, boolean kept) {
    ValueSource of = hash.of();
    if (of instanceof ValueSource.Made
        || (kept && hash.byIdentity() && of.equals(ValueSource.THIS))) {
      return false;
    }
    List<FieldInfo> holders =
        fields.stream()
            .filter(field -> field.type().getSort() >= Type.ARRAY)
            .filter(
                field ->
                    of.equals(new ValueSource.Read(field)) || summary.storedIn(field).contains(of))
            .toList();
    hashed.addAll(holders);
    if (hash.byIdentity() || of instanceof ValueSource.SomeClass || isStaticEnum(of)) {
      local = true;
    } else if (holders.isEmpty()) {
      known = false;
    }
    return true;
  }

  private boolean isStaticEnum(ValueSource source) {
    ClassInfo held =
        source instanceof ValueSource.Read read && read.field().isStatic()
            ? summaries.program.classOf(read.field().type())
            : null;
    return held != null && (held.isEnum() || held.name().equals("java/lang/Class"));
  }

  private void findRecipe(FieldInfo field) {
    List<MethodInfo> storing =
        mayStore(field).stream()
            .filter(
                method ->
                    !summaryOf(method).hashesAmong(summaryOf(method).storedIn(field)).isEmpty())
            .toList();
    for (MethodInfo candidate :
        Stream.concat(computing(field), storing.stream().filter(this::canRemake)).toList()) {
      List<FieldInfo> arguments = ingredientsOf(candidate, field);
      if (arguments != null && SideEffects.areAbsent(summaries.program, candidate)) {
        recipe = candidate;
        ingredients = arguments;
        return;
      }
    }
  }

  /** A method of the object's own, if all stores take its result. */
  private Stream<MethodInfo> computing(FieldInfo field) {
    List<MethodInfo> called =
        writes.storesOf(field).stream()
            .flatMap(store -> store.operand(0).stream())
            .map(
                value ->
                    value instanceof MethodInsnNode call
                            && call.desc.equals("()" + field.node().desc)
                        ? summaries.program.methodOf(call)
                        : null)
            .distinct()
            .toList();
    MethodInfo only = called.size() == 1 ? called.get(0) : null;
    return Stream.ofNullable(only)
        .filter(
            method ->
                type.lineage().contains(method.owner())
                    && !method.owner().isPlatform()
                    && !method.isStatic());
  }

  /** A constructor, a factory, or a method that sets nothing but the hash. */
  private boolean canRemake(MethodInfo method) {
    if (method.isConstructor() || method.isStatic()) {
      return method.owner() == type
          && (method.isConstructor()
              || summaryOf(method).returns.contains(new ValueSource.Made(type)));
    }
    return type.lineage().contains(method.owner())
        && method.descriptor().endsWith(")V")
        && stored.containsAll(summaryOf(method).stores.keySet());
  }

  /** For each parameter the one field that keeps it, or null if there is none. */
  private @Nullable List<FieldInfo> ingredientsOf(MethodInfo method, FieldInfo hash) {
    List<FieldInfo> found = new ArrayList<>();
    Type[] parameters = Type.getArgumentTypes(method.descriptor());
    boolean makes = method.isConstructor() || method.isStatic();
    for (int i = 0; i < parameters.length; i++) {
      ValueSource parameter = new ValueSource.Parameter(i + (method.isStatic() ? 0 : 1));
      Type wanted = parameters[i];
      List<FieldInfo> keeping =
          fields.stream()
              .filter(field -> field != hash && fits(field.type(), wanted))
              .filter(
                  field ->
                      makes
                          ? summaryOf(method).storedIn(field).contains(parameter)
                          : field.type().equals(wanted))
              .toList();
      if (keeping.size() != 1) {
        return null;
      }
      found.add(keeping.get(0));
    }
    return found;
  }

  private boolean fits(Type value, Type parameter) {
    ClassInfo known = summaries.program.classOf(value);
    return value.equals(parameter)
        || (known != null && known.isSubtypeOf(parameter.getInternalName()));
  }

  private MethodSummary summaryOf(MethodInfo method) {
    return summaries.of(type.supertypes().contains(method.owner()) ? type : method.owner(), method);
  }
}
