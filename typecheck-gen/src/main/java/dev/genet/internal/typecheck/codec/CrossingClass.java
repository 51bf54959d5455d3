package dev.genet.internal.typecheck.codec;

import dev.genet.internal.codec.FieldTable;
import dev.genet.internal.codec.GeneratedCodec;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.KeptCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** What a codec must know of its class. */
final class CrossingClass {
  final ClassInfo type;
  final Type codec;
  final List<Slot> slots = new ArrayList<>();

  private final KeptCode kept;
  private final List<FieldInfo> fields;

  CrossingClass(ClassInfo type, KeptCode kept) {
    this.type = type;
    this.kept = kept;
    codec = Type.getObjectType(type.name() + GeneratedCodec.SUFFIX);
    fields = type.isRecord() ? components() : fieldsOf(ownClasses());
    int offset = 0;
    int fromEnd = (int) fields.stream().filter(field -> Slot.widthOf(field.type()) == 0).count();
    for (FieldInfo field : fields) {
      int width = Slot.widthOf(field.type());
      boolean isTransient = field.has(Opcodes.ACC_TRANSIENT);
      slots.add(new Slot(slots.size(), field.type(), isTransient, width > 0 ? offset : fromEnd--));
      offset += width;
    }
  }

  /** The text of the host's {@link FieldTable}. The host reflects on the rest. */
  String tableOfHost() {
    return textOf(fields, ownHash());
  }

  String tableOfEnclave() {
    List<ClassInfo> ofJdk =
        type.lineage().stream()
            .filter(owner -> owner.isPlatform() && !owner.name().startsWith("dev/genet/"))
            .toList();
    if (!hasState(ofJdk.get(0))) {
      return tableOfHost();
    }
    Stream<MethodInfo> methods =
        ownClasses()
            .flatMap(owner -> owner.methods().stream())
            .filter(method -> method.isVirtual() && kept.keeps(method));
    return textOf(
        Stream.concat(fields.stream(), fieldsOf(ofJdk.stream()).stream()).toList(), methods);
  }

  /** Of the JDK's classes that a class which crosses can extend. */
  private static boolean hasState(ClassInfo jdkClass) {
    return jdkClass.isThrowable()
        || (!jdkClass.isAbstract()
            && Stream.of("java/util/Collection", "java/util/Map", "java/util/Map$Entry")
                .anyMatch(jdkClass::isSubtypeOf));
  }

  /** The {@code hashCode} of a record, unless it is the final one that javac generates. */
  private Stream<MethodInfo> ownHash() {
    return Stream.ofNullable(type.isRecord() ? type.declared("hashCode()I") : null)
        .filter(method -> !method.has(Opcodes.ACC_FINAL) && kept.keeps(method));
  }

  private Stream<ClassInfo> ownClasses() {
    return type.lineage().stream().filter(owner -> !owner.isPlatform());
  }

  private List<FieldInfo> components() {
    return Stream.ofNullable(type.node().recordComponents)
        .flatMap(List::stream)
        .map(component -> type.resolveField(component.name, component.descriptor))
        .map(Objects::requireNonNull)
        .toList();
  }

  private static List<FieldInfo> fieldsOf(Stream<ClassInfo> owners) {
    return owners
        .flatMap(
            owner ->
                owner.fields().stream()
                    .filter(field -> !field.isStatic())
                    .sorted(Comparator.comparing(FieldInfo::name)))
        .toList();
  }

  private String textOf(List<FieldInfo> listed, Stream<MethodInfo> methods) {
    return Stream.concat(
            listed.stream().map(this::textOf),
            methods
                .map(MethodInfo::name)
                .distinct()
                .sorted()
                .map(name -> "/" + name + "/" + FieldTable.METHOD))
        .collect(Collectors.joining("/"));
  }

  private String textOf(FieldInfo field) {
    boolean overloaded =
        field.owner().fields().stream()
            .anyMatch(
                other -> other != field && other.name().equals(field.name()) && kept.keeps(other));
    return String.join(
        "/",
        field.owner().toString(),
        (overloaded ? FieldTable.OVERLOADED : "") + field.name(),
        field.node().desc.replace('/', '.'));
  }
}
