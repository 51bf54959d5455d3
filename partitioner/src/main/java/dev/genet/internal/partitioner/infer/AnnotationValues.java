package dev.genet.internal.partitioner.infer;

import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The classes and strings in the annotations of what is kept, by the element that holds them. */
final class AnnotationValues {
  /** {@code value} is a {@code Type} or a string. */
  record Value(Object value, Item holder) {}

  private final Map<String, List<Value>> byElement = new HashMap<>();

  AnnotationValues(Collection<Item> kept) {
    for (Item item : kept) {
      on(item).forEach(annotation -> add("", annotation, item));
      if (item instanceof MethodInfo element && element.node().annotationDefault != null) {
        add(element.owner().name() + "." + element.name(), element.node().annotationDefault, item);
      }
    }
  }

  /** Those that reflection shows, with those of a method's parameters. */
  static Stream<AnnotationNode> on(Item item) {
    Stream<@Nullable List<AnnotationNode>> lists;
    if (item instanceof MethodInfo method) {
      lists =
          Stream.concat(
              Stream.ofNullable(method.node().visibleAnnotations),
              Stream.ofNullable(method.node().visibleParameterAnnotations).flatMap(Stream::of));
    } else {
      lists =
          Stream.ofNullable(
              item instanceof FieldInfo field
                  ? field.node().visibleAnnotations
                  : item.owner().node().visibleAnnotations);
    }
    return lists.filter(Objects::nonNull).flatMap(List::stream);
  }

  /** What a call of an annotation's method may return. */
  List<Value> resultsOf(MethodInsnNode call) {
    return byElement.getOrDefault(call.owner + "." + call.name, List.of());
  }

  /** The classes in them all. */
  Stream<Type> classes() {
    return byElement.values().stream()
        .flatMap(List::stream)
        .map(Value::value)
        .filter(Type.class::isInstance)
        .map(Type.class::cast);
  }

  private void add(String element, Object value, Item holder) {
    if (value instanceof AnnotationNode annotation && annotation.values != null) {
      for (int i = 0; i < annotation.values.size(); i += 2) {
        add(
            Type.getType(annotation.desc).getInternalName() + "." + annotation.values.get(i),
            annotation.values.get(i + 1),
            holder);
      }
    } else if (value instanceof List<?> values) {
      values.forEach(each -> add(element, each, holder));
    } else if (value instanceof Type || value instanceof String) {
      byElement.computeIfAbsent(element, key -> new ArrayList<>()).add(new Value(value, holder));
    }
  }
}
