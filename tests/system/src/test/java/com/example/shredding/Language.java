package com.example.shredding;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Language features whose parts no instruction calls directly. */
@SuppressWarnings({"unused", "EffectivelyPrivate"})
final class Language {
  private Language() {}

  enum Suit {
    HEARTS,
    SPADES
  }

  enum Level {
    LOW,
    HIGH
  }

  @Retention(RetentionPolicy.RUNTIME)
  @interface Tag {
    Level level() default Level.HIGH;

    Class<?>[] types() default {Marker.class};
  }

  static final class Marker {}

  static final class Argument {}

  @Tag
  static class Generic extends ArrayList<Map<String, Argument>> {}

  sealed interface Expression permits Literal, Negation {}

  record Literal(int value) implements Expression {}

  record Negation(Expression operand) implements Expression {}

  interface Named {
    String name();

    default String greeting() {
      return "hello " + name();
    }
  }

  interface Polite extends Named {
    @Override
    default String greeting() {
      return Named.super.greeting() + ", please";
    }
  }

  abstract static class Source<T> {
    abstract T next();
  }

  static final class Numbers extends Source<Integer> implements Comparable<Numbers> {
    private int last;

    @Override
    Integer next() {
      return ++last;
    }

    @Override
    public int compareTo(Numbers other) {
      return last - other.last;
    }
  }

  static class NotSerializable {
    int restored = 5;
  }

  static final class Saved extends NotSerializable implements Serializable {
    private String neverRead = "kept in the stream";
    private long neverTouched;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeInt(7);
    }

    public void neverCalled() {}
  }

  static List<Object> run() throws Exception {
    Polite polite = () -> "lambda";
    Supplier<Source<?>> constructor = Numbers::new;
    Numbers numbers = new Numbers();
    numbers.last = 3;
    Supplier<String> serializable = (Supplier<String> & Serializable) () -> "serializable lambda";
    Type superclass = Generic.class.getGenericSuperclass();
    Object anonymous = new Object() {};
    return List.of(
        polite.greeting(),
        constructor.get().next(),
        Collections.max(List.of(numbers, new Numbers())).last,
        new EnumMap<>(Suit.class).size() + "" + Enum.valueOf(Suit.class, "SPADES"),
        Generic.class.getAnnotation(Tag.class).level()
            + Arrays.toString(Generic.class.getAnnotation(Tag.class).types()),
        superclass,
        Arrays.toString(Expression.class.getPermittedSubclasses()),
        new Literal(1)
            + Arrays.toString(Negation.class.getRecordComponents())
            + new Literal(2).equals(new Literal(2)),
        anonymous.getClass().getEnclosingMethod().getName()
            + Marker.class.getSimpleName()
            + Marker.class.getNestHost(),
        Arrays.hashCode(serialize(new Saved())),
        ((Saved) copy(new Saved())).restored,
        ((Supplier<?>) copy(serializable)).get());
  }

  private static byte[] serialize(Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  private static Object copy(Object value) throws IOException, ClassNotFoundException {
    return new ObjectInputStream(new ByteArrayInputStream(serialize(value))).readObject();
  }
}
