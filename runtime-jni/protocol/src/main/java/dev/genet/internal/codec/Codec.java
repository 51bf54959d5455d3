package dev.genet.internal.codec;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes one object apart into a node (bytes, and references to other objects) and rebuilds it. A
 * codec never follows a reference itself, which is why no depth of graph overflows the stack.
 *
 * <p>Rebuilding has two steps so that cycles can be closed: {@link #create} sees only the
 * references it {@link #needs}, and {@link #fill} sees all.
 */
abstract class Codec {
  /** The most specific public type of what this codec rebuilds. */
  final Class<?> type;

  Codec(Class<?> type) {
    this.type = type;
  }

  boolean handles(Class<?> candidate) {
    return candidate == type;
  }

  abstract void write(Object value, NodeWriter out) throws Exception;

  Layout layout() {
    return Layout.ofContents(type);
  }

  /** How many of the node's first references must exist before it can be created. */
  int needs(int references) {
    return references;
  }

  abstract Object create(Node in) throws Exception;

  void fill(Object target, Node in) throws Exception {}

  /** Both steps, for a node whose parts all exist. */
  Object make(Node in) throws Exception {
    Object made = create(in);
    fill(made, in.rewind());
    return made;
  }

  /** In a cycle: stores the references that exist already, if that runs no code of theirs. */
  void fillEarly(Object target, Node in) throws Exception {}

  /** Whether a callee can change such an object, so that it must be compared after the call. */
  boolean isMutable() {
    return false;
  }

  /** A shortcut that saves writing a large object only to find that it is as it came. */
  boolean isSurelyUnchanged(Object value, Node before) throws Exception {
    return false;
  }

  /**
   * Applies the callee's changes to the caller's object. What the callee left alone is not written,
   * since another thread may be using it.
   */
  void patch(Object target, Node now, Node before) throws Exception {
    fill(target, now);
  }

  /** Whether filling hashes or compares the elements, which should therefore be complete. */
  boolean isKeyed() {
    return false;
  }

  /** Whether the JDK computes its hash from those of all its parts. */
  boolean hashesItsParts() {
    return Collection.class.isAssignableFrom(type)
        || Map.class.isAssignableFrom(type)
        || Map.Entry.class.isAssignableFrom(type)
        || type == Optional.class;
  }

  /** Puts keys back in their places, if they changed after they were inserted. */
  void rekey(Object target, Node in) throws Exception {}

  /** Returns a codec for the JDK's part of an application subclass, if it can be rebuilt. */
  @Nullable Codec forSubclass(Class<?> subclass) throws ReflectiveOperationException {
    return null;
  }
}
