package dev.genet.internal.typecheck.copy;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** Whether a class places objects by their hashes, as a hash table or a hash trie does, and how. */
final class Placement {
  private static final String LOOKUP = "(Ljava/lang/Object;)";

  private final MethodSummaries summaries;
  private final ClassInfo type;
  private final List<ValueSource.Hash> hashes = new ArrayList<>();
  private final List<MethodInfo> lookups = new ArrayList<>();

  /** Those of any class, with whose values it compares the keys that it looks for. */
  private final Set<FieldInfo> keys = new LinkedHashSet<>();

  final Set<FieldInfo> slots = new LinkedHashSet<>();

  Placement(MethodSummaries summaries, ClassInfo type) {
    this.summaries = summaries;
    this.type = type;
    List<MethodInfo> methods =
        type.lineage().stream()
            .filter(owner -> !owner.isPlatform())
            .flatMap(owner -> owner.methods().stream())
            .filter(method -> !method.isStatic() && !method.name().equals("equals"))
            .filter(method -> Type.getArgumentCount(method.descriptor()) > 0)
            .filter(
                method ->
                    !method.isVirtual()
                        || type.select(method.signature(), method.isPackagePrivate())
                            .contains(method))
            .toList();
    if (ClassTraits.isContainer(type) || methods.stream().anyMatch(this::mayHash)) {
      read(methods);
    }
  }

  /**
   * Without the JDK's interfaces, one that keeps no keys could as well be a choice among shards.
   */
  boolean isTable() {
    return !hashes.isEmpty()
        && (ClassTraits.isContainer(type) || !keys.isEmpty() || trieNodes().findAny().isPresent());
  }

  /**
   * Adds the keys of a trie, which are in its leaves: other classes, that answer the same calls.
   */
  Set<FieldInfo> keysAmong(List<ClassInfo> crossing) {
    Set<FieldInfo> all = new LinkedHashSet<>(keys);
    for (ClassInfo node : trieNodes().toList()) {
      for (ClassInfo leaf :
          crossing.stream().filter(other -> other.supertypes().contains(node)).toList()) {
        all.addAll(
            leastOf(
                lookups.stream()
                    .flatMap(lookup -> leaf.select(lookup.signature(), false).stream())
                    .map(method -> comparedBy(summaries.of(leaf, method)))
                    .toList()));
      }
    }
    return all;
  }

  /** Its own supertypes that its slots hold. */
  private Stream<ClassInfo> trieNodes() {
    return slots.stream()
        .filter(
            field ->
                field.type().getSort() == Type.ARRAY
                    && field.type().getElementType().getSort() == Type.OBJECT)
        .map(field -> summaries.program.find(field.type().getElementType().getInternalName()))
        .filter(node -> node != null && !node.isPlatform() && type.supertypes().contains(node));
  }

  boolean isByIdentity() {
    return hashes.stream().allMatch(ValueSource.Hash::byIdentity);
  }

  boolean isTwoWay() {
    return type.isSubtypeOf("java/util/Map")
        && (places("containsValue" + LOOKUP + "Z")
            || type.lineage().stream()
                .flatMap(owner -> owner.methods().stream())
                .anyMatch(method -> method.name().startsWith("inverse")));
  }

  boolean findsOnlyByGet() {
    return places("get" + LOOKUP + "Ljava/lang/Object;") && !places("containsKey" + LOOKUP + "Z");
  }

  private void read(List<MethodInfo> methods) {
    for (MethodInfo method : methods) {
      MethodSummary summary = summaries.of(type, method);
      if (hashes.addAll(hashesOfArguments(summary.indexes))) {
        lookups.add(method);
        summary.slots.keySet().stream()
            .filter(
                field -> !hashesOfArguments(summary.slots.getOrDefault(field, Set.of())).isEmpty())
            .forEach(slots::add);
      }
    }
    keys.addAll(
        leastOf(lookups.stream().map(method -> comparedBy(summaries.of(type, method))).toList()));
  }

  private static Set<FieldInfo> comparedBy(MethodSummary summary) {
    return MethodSummary.fieldsAmong(summary.compares)
        .filter(field -> !field.isStatic() && field.type().getSort() >= Type.ARRAY)
        .collect(Collectors.toSet());
  }

  /**
   * A method that compares more than another does, such as {@code remove(key, value)}, adds values.
   */
  private static List<FieldInfo> leastOf(List<Set<FieldInfo>> compared) {
    return compared.stream()
        .filter(
            some ->
                compared.stream()
                    .noneMatch(
                        fewer ->
                            !fewer.isEmpty()
                                && fewer.size() < some.size()
                                && some.containsAll(fewer)))
        .flatMap(Set::stream)
        .toList();
  }

  private boolean places(String signature) {
    return type.select(signature, false).stream()
        .anyMatch(method -> !hashesOfArguments(summaries.of(type, method).indexes).isEmpty());
  }

  private static List<ValueSource.Hash> hashesOfArguments(Set<ValueSource> sources) {
    return sources.stream()
        .filter(ValueSource.Hash.class::isInstance)
        .map(ValueSource.Hash.class::cast)
        .filter(
            hash ->
                hash.of() instanceof ValueSource.Parameter && !hash.of().equals(ValueSource.THIS))
        .toList();
  }

  /**
   * Spares most classes the analysis: a table asks for a hash, or has a helper turn a key into a
   * number.
   */
  private boolean mayHash(MethodInfo method) {
    return method.calls().stream()
        .filter(call -> call.desc.endsWith(")I"))
        .anyMatch(
            call ->
                MethodSummarizer.speaksOfHash(call.name)
                    || (!call.owner.startsWith("java/") && call.desc.contains("L")));
  }
}
