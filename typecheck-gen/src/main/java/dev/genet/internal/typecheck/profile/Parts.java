package dev.genet.internal.typecheck.profile;

import dev.genet.internal.codec.Layout;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.plan.Widening;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.internal.typecheck.flow.Allocation;
import dev.genet.internal.typecheck.flow.PointsTo;
import dev.genet.internal.typecheck.generic.Hierarchy;
import dev.genet.internal.typecheck.profile.CodecTable.References;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The places below one class at one place: a step for each kind of reference that it has. */
final class Parts {
  /** The first of these that a JDK value belongs to declares what it holds. */
  private static final List<String> CONTAINERS =
      List.of(
          "java/util/Map",
          "java/util/Map$Entry",
          "java/lang/Iterable",
          "java/util/Optional",
          "java/util/concurrent/atomic/AtomicReference");

  private static final Type OBJECT = Generic.Named.OBJECT.erasure();

  record Part(String label, Place place) {}

  final List<Part> first = new ArrayList<>();
  final List<Part> repeated = new ArrayList<>();
  final List<Part> fields = new ArrayList<>();

  private final Hierarchy hierarchy;
  private final @Nullable PointsTo pointsTo;
  private final Place place;

  /** {@code place} has only the objects of this class. There are no flows if it is widened. */
  Parts(
      Hierarchy hierarchy,
      Candidates candidates,
      @Nullable PointsTo pointsTo,
      Place place,
      WireClass crossing) {
    this.hierarchy = hierarchy;
    this.pointsTo = place.widened() == null ? pointsTo : null;
    this.place = place;
    if (crossing.type().getSort() == Type.ARRAY) {
      addElements(Hierarchy.componentOf(crossing.type()));
      return;
    }
    ClassInfo type = candidates.classOf(crossing);
    Map<String, Generic> bindings =
        Objects.requireNonNullElse(hierarchy.infer(type, place.declared().get(0)), Map.of());
    References layout = candidates.codecs.referencesOf(crossing);
    List<Generic> held = heldBy(type, bindings);
    Stream.ofNullable(layout.first()).forEach(part -> first.add(partOf(part, layout, type, held)));
    layout.repeated().forEach(part -> repeated.add(partOf(part, layout, type, held)));
    referenceFieldsOf(type)
        .forEach(field -> addField(field, hierarchy.inherit(type, bindings, field.owner())));
  }

  /** In the order in which the codecs write them. */
  private static Stream<FieldInfo> referenceFieldsOf(ClassInfo type) {
    Stream<FieldInfo> all =
        type.isRecord()
            ? Stream.ofNullable(type.node().recordComponents)
                .flatMap(List::stream)
                .map(component -> type.resolveField(component.name, component.descriptor))
                .filter(Objects::nonNull)
            : type.lineage().stream()
                .filter(owner -> !owner.isPlatform())
                .flatMap(
                    owner -> owner.fields().stream().sorted(Comparator.comparing(FieldInfo::name)));
    return all.filter(field -> !field.isStatic() && field.type().getSort() >= Type.ARRAY);
  }

  private void addElements(Type component) {
    if (component.getSort() >= Type.ARRAY) {
      Generic declared =
          place.declared().get(0) instanceof Generic.ArrayOf array
              ? array.component()
              : Generic.Named.OBJECT;
      // Widened arrays share one state for their elements. The JVM's store check does the rest.
      Type erasure = pointsTo == null ? declared.erasure() : component;
      repeated.add(inSlot("[*]", hierarchy.resolve(declared, Map.of(), erasure), erasure, 0));
    }
  }

  private void addField(FieldInfo field, Map<String, Generic> bindings) {
    Generic declared = hierarchy.resolve(Declaration.of(field).result(), bindings, field.type());
    fields.add(
        part(
            "." + field.name(),
            declared,
            field.type(),
            (known, holder) -> known.inField(holder, field)));
  }

  private List<Generic> heldBy(ClassInfo type, Map<String, Generic> bindings) {
    for (String name : CONTAINERS) {
      ClassInfo container = hierarchy.classOf(Type.getObjectType(name));
      if (container != null && type.supertypes().contains(container)) {
        Map<String, Generic> arguments = hierarchy.inherit(type, bindings, container);
        return hierarchy.declarationOf(container).variables().keySet().stream()
            .map(variable -> hierarchy.resolve(new Generic.Variable(variable), arguments, OBJECT))
            .toList();
      }
    }
    return List.of();
  }

  private Part partOf(Layout.Part part, References layout, ClassInfo type, List<Generic> held) {
    return switch (part) {
      case ELEMENT -> inSlot("[*]", held.get(0), OBJECT, 0);
      case KEY -> inSlot("[key]", held.get(0), OBJECT, 0);
      case VALUE -> inSlot("[value]", held.get(1), OBJECT, 1);
      case COMPARATOR ->
          behind(
              "[comparator]",
              new Generic.Named("java/util/Comparator", List.of(held.get(0))),
              object -> true,
              holder -> null);
      case WRAPPED ->
          // The JDK's own collection behind a view holds nothing that the view does not.
          behind(
              "",
              new Generic.Named(type.name(), held),
              object -> held.isEmpty() || !isPlatform(object),
              holder -> holder);
      // An array of any supertype can hold the elements, and a copy of the list has an Object[].
      case ARRAY ->
          behind(
              "",
              new Generic.ArrayOf(held.get(0)),
              object -> true,
              holder ->
                  new Allocation(
                      holder.number(), Allocation.Kind.EXACT, Type.getType(Object[].class)));
      case OTHER -> other(type, layout.others());
    };
  }

  private Part inSlot(String label, Generic declared, Type erasure, int slot) {
    return part(label, declared, erasure, (known, holder) -> known.inSlot(holder, slot));
  }

  /** {@code standIn} gives one more object that may be there, for each that holds the part. */
  private Part behind(
      String label,
      Generic declared,
      Predicate<Allocation> wanted,
      Function<Allocation, @Nullable Allocation> standIn) {
    Type erasure =
        declared instanceof Generic.ArrayOf ? Type.getType(Object[].class) : declared.erasure();
    return part(
        label,
        declared,
        erasure,
        (known, holder) ->
            Stream.concat(
                    known.behind(holder).stream()
                        .filter(
                            object ->
                                object.kind() == Allocation.Kind.UNKNOWN || wanted.test(object)),
                    Stream.ofNullable(standIn.apply(holder)))
                .toList());
  }

  private Part other(ClassInfo type, List<Type> types) {
    String label = type.isThrowable() ? "[cause]" : "[part]";
    List<Generic> declared = types.stream().map(Generic::of).distinct().toList();
    Widening reason = pointsTo == null ? place.widened() : Place.whyUnknown(pointsTo);
    return new Part(
        label,
        new Place(declared, OBJECT, Set.of(), reason, AllowCursor.advance(place.allows(), label)));
  }

  private Part part(
      String label,
      Generic declared,
      Type erasure,
      BiFunction<PointsTo, Allocation, Collection<Allocation>> contents) {
    Set<AllowCursor> allows = AllowCursor.advance(place.allows(), label);
    if (pointsTo == null) {
      return new Part(
          label, new Place(List.of(declared), erasure, Set.of(), place.widened(), allows));
    }
    Set<Allocation> objects = new HashSet<>();
    place.objects().forEach(holder -> objects.addAll(contents.apply(pointsTo, holder)));
    return new Part(label, Place.of(pointsTo, declared, erasure, objects, allows));
  }

  private boolean isPlatform(Allocation object) {
    ClassInfo type = hierarchy.classOf(object.type());
    return type == null || type.isPlatform();
  }
}
