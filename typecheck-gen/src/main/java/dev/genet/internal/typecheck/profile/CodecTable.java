package dev.genet.internal.typecheck.profile;

import dev.genet.internal.codec.JdkCodecs;
import dev.genet.internal.codec.JdkValue;
import dev.genet.internal.codec.Layout;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.internal.typecheck.JdkSuperclasses;
import dev.genet.internal.typecheck.generic.Hierarchy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Genet's codecs, matched with the class files of the enclave's JDK. The JVM that builds may be
 * another, so only the few public classes that the codecs themselves name are ever loaded.
 */
final class CodecTable {
  private static final String THROWABLE = "java/lang/Throwable";
  private static final String ENTRY = "java/util/Map$Entry";

  /** What the references in the JDK's part of an object lead to, as in {@link Layout}. */
  record References(Layout.@Nullable Part first, List<Layout.Part> repeated, List<Type> others) {
    static final References NONE = new References(null, List.of(), List.of());

    static References of(Layout layout) {
      return new References(
          layout.first,
          layout.repeated,
          layout.others.stream().map(Type::getType).map(Hierarchy::boxed).toList());
    }
  }

  private final Program program;
  private final Map<WireClass, JdkValue> codecs = new LinkedHashMap<>();
  private final Map<ClassInfo, List<WireClass>> takers = new HashMap<>();
  private final Map<WireClass, References> references = new HashMap<>();

  CodecTable(Program program) {
    this.program = program;
    JdkCodecs.all()
        .forEach(value -> codecs.put(new WireClass(Type.getType(value.type), value.number), value));
  }

  Set<WireClass> all() {
    return codecs.keySet();
  }

  /**
   * The one that takes instances of exactly this class of the JDK. Only the JDK makes those of a
   * class that is not public, which then stands for each codec of the types that it shows.
   */
  Stream<WireClass> taking(ClassInfo type) {
    return takers.computeIfAbsent(type, key -> findTakers(key).toList()).stream();
  }

  References referencesOf(WireClass crossing) {
    return references.computeIfAbsent(crossing, this::findReferences);
  }

  private Stream<WireClass> findTakers(ClassInfo type) {
    if (!type.has(Opcodes.ACC_PUBLIC)) {
      return all().stream()
          .filter(
              codec ->
                  (type.supertypes().contains(boundOf(codec))
                          && (isOnlyABound(codec) || !takesItsOwnType(codec)))
                      || (type.isSubtypeOf(ENTRY) && boundOf(codec).isSubtypeOf(ENTRY)));
    }
    return all().stream()
        .filter(
            codec ->
                isOnlyABound(codec)
                    ? type.supertypes().contains(boundOf(codec))
                    : type == boundOf(codec))
        .filter(this::takesItsOwnType)
        .sorted(Comparator.comparing(codec -> type != boundOf(codec)))
        .limit(1);
  }

  private References findReferences(WireClass crossing) {
    JdkValue value = codecs.get(crossing);
    if (value != null) {
      return References.of(value.layout);
    }
    ClassInfo parent = boundOf(crossing).platformSuperclass();
    if (parent == null) {
      return References.NONE;
    }
    return parent.isSubtypeOf(THROWABLE)
        ? ofException(parent)
        : taking(parent).map(this::findReferences).findFirst().orElse(References.NONE);
  }

  /** Its cause, and what its constructor is told. */
  private static References ofException(ClassInfo exception) {
    List<Type> parts = new ArrayList<>(List.of(Type.getObjectType(THROWABLE)));
    exception.lineage().stream()
        .map(owner -> JdkCodecs.gettersOf(owner.toString()))
        .filter(getters -> !getters.isEmpty())
        .limit(JdkSuperclasses.hasRecipe(exception) ? 1 : 0)
        .flatMap(List::stream)
        .map(getter -> Hierarchy.boxed(resultOf(exception, getter)))
        .forEach(parts::add);
    return new References(null, List.of(Layout.Part.OTHER), parts);
  }

  private static Type resultOf(ClassInfo exception, String getter) {
    return exception.lineage().stream()
        .flatMap(owner -> owner.methods().stream())
        .filter(method -> method.signature().startsWith(getter + "()"))
        .filter(method -> !method.has(Opcodes.ACC_BRIDGE))
        .map(method -> Type.getReturnType(method.descriptor()))
        .findFirst()
        .orElseThrow();
  }

  /** One for the JDK's views of a list, say, takes no other list. */
  private boolean takesItsOwnType(WireClass codec) {
    return JdkCodecs.numberOf(Objects.requireNonNull(codecs.get(codec)).type) == codec.codec();
  }

  /** Whether no program can make an instance of exactly the codec's type. */
  private boolean isOnlyABound(WireClass codec) {
    ClassInfo bound = boundOf(codec);
    return bound.isAbstract()
        || bound.methods().stream()
            .filter(MethodInfo::isConstructor)
            .noneMatch(constructor -> constructor.has(Opcodes.ACC_PUBLIC));
  }

  private ClassInfo boundOf(WireClass codec) {
    return program.get(codec.type().getInternalName());
  }
}
