package dev.genet.internal.codec;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A simple immutable object whose class has constants of itself, such as a singleton or an enum
 * from before Java 5. Code compares those by identity, so one crosses as the other side's own
 * constant, provided that has the same state.
 */
final class ConstantCodec extends Codec {
  private final Codec copy;
  private final List<Field> state;
  private final List<Field> constants;

  private ConstantCodec(Codec copy, List<Field> state, List<Field> constants) {
    super(copy.type);
    this.copy = copy;
    this.state = state;
    this.constants = constants;
    Stream.concat(state.stream(), constants.stream()).forEach(field -> field.setAccessible(true));
  }

  /** Returns {@code copy} itself for any other class. Both sides must decide alike. */
  static Codec ifSimple(Codec copy) {
    List<Field> state = Fields.of(copy.type);
    if (!state.stream()
        .allMatch(field -> Modifier.isFinal(field.getModifiers()) && isSimple(field.getType()))) {
      return copy;
    }
    List<Field> constants =
        Arrays.stream(copy.type.getDeclaredFields())
            .filter(
                field ->
                    Modifier.isStatic(field.getModifiers())
                        && Modifier.isFinal(field.getModifiers()))
            .filter(field -> field.getType().isAssignableFrom(copy.type))
            .collect(Collectors.toList());
    return new ConstantCodec(copy, state, constants);
  }

  private static boolean isSimple(Class<?> type) {
    return Primitive.of(type) != null || type == String.class || type.isEnum();
  }

  @Override
  void write(Object value, NodeWriter out) throws Exception {
    String name = null;
    for (Field constant : constants) {
      if (name == null && constant.get(null) == value) {
        name = constant.getName();
      }
    }
    copy.write(value, out);
    out.data().putText(name);
  }

  @Override
  Object create(Node in) throws Exception {
    Object made = copy.create(in);
    copy.fill(made, in.rewind());
    String name = in.data.getOptionalText();
    for (Field constant : constants) {
      if (constant.getName().equals(name) && haveSameState(constant.get(null), made)) {
        return constant.get(null);
      }
    }
    return made;
  }

  private boolean haveSameState(@Nullable Object own, Object made) throws IllegalAccessException {
    boolean same = own != null && own.getClass() == type;
    for (Field field : state) {
      same = same && Objects.equals(field.get(own), field.get(made));
    }
    return same;
  }
}
