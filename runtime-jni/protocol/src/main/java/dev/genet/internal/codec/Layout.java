package dev.genet.internal.codec;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** For the build: what the references of a JDK value stand for, in the order that they cross. */
public final class Layout {
  /** What one reference leads to. */
  public enum Part {
    ELEMENT,
    KEY,
    VALUE,
    COMPARATOR,
    /** The collection behind a view, or the comparator behind another. */
    WRAPPED,
    /** The array behind a list. */
    ARRAY,
    /** A value of one of the {@link #others}. */
    OTHER
  }

  static final Layout NONE = repeating();

  /** Comes once, before those that repeat. */
  public final @Nullable Part first;

  public final List<Part> repeated;
  public final List<Class<?>> others;

  Layout(@Nullable Part first, List<Part> repeated, List<Class<?>> others) {
    this.first = first;
    this.repeated = repeated;
    this.others = others;
  }

  /** What a class holds by its nature. */
  static Layout ofContents(Class<?> type) {
    if (Map.class.isAssignableFrom(type) || Map.Entry.class.isAssignableFrom(type)) {
      return repeating(Part.KEY, Part.VALUE);
    }
    return Collection.class.isAssignableFrom(type)
            || type == Optional.class
            || type == AtomicReference.class
        ? repeating(Part.ELEMENT)
        : NONE;
  }

  static Layout ofOthers(Class<?>... types) {
    return new Layout(null, Arrays.asList(Part.OTHER), Arrays.asList(types));
  }

  Layout after(Part part) {
    return new Layout(part, repeated, others);
  }

  private static Layout repeating(Part... parts) {
    return new Layout(null, Arrays.asList(parts), Collections.emptyList());
  }
}
