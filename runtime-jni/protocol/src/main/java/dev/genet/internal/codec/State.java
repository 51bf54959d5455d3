package dev.genet.internal.codec;

import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node with objects for its references, so that it compares with a live object. */
final class State {
  final byte[] data;
  final List<@Nullable Object> parts;

  private State(byte[] data, List<@Nullable Object> parts) {
    this.data = data;
    this.parts = parts;
  }

  /** A part that is not built yet is like nothing else. */
  static State of(Node in) {
    byte[] data = new byte[in.data.remaining()];
    in.data.getBytes(data, 0, data.length);
    List<@Nullable Object> parts = in.from(0);
    for (int i = 0; i < parts.size(); i++) {
      if (parts.get(i) == null && in.target(i) >= 0) {
        parts.set(i, new Object());
      }
    }
    return new State(data, parts);
  }

  /** An exception may make its message anew for each reader, and a map its entries. */
  static boolean standsFor(@Nullable Object one, @Nullable Object other) {
    if (one == other || one == null || other == null || one.getClass() != other.getClass()) {
      return one == other;
    } else if (one instanceof Map.Entry && Jdk.owns(one.getClass())) {
      return ((Map.Entry<?, ?>) one).getKey() == ((Map.Entry<?, ?>) other).getKey()
          && ((Map.Entry<?, ?>) one).getValue() == ((Map.Entry<?, ?>) other).getValue();
    }
    return Snapshot.isAtom(one.getClass()) && one.equals(other);
  }

  /** Writes live objects as the encoder would, one after another. */
  static class Reader implements NodeWriter {
    final Graph graph;
    final Message data = new Message(Integer.MAX_VALUE);
    List<@Nullable Object> parts = new ArrayList<>();
    int label;

    Reader(Graph graph) {
      this.graph = graph;
    }

    /** Null if it cannot be written as it could before, so that it has changed or is changing. */
    @Nullable State read(Object object, Codec codec) {
      begin();
      try {
        codec.write(object, this);
      } catch (Exception e) {
        Throwable unused = Refusal.causeOf(e);
        return null;
      }
      return new State(data.toBytes(), parts);
    }

    final void begin() {
      parts = new ArrayList<>();
      label = 0;
      data.truncate(0);
    }

    /** In the last object. */
    boolean sawSecret() {
      return (label | data.labelFrom(0)) != 0;
    }

    @Override
    public Message data() {
      return data;
    }

    @Override
    public void reference(@Nullable Object value) {
      label |= Secrecy.labelOf(value);
      parts.add(value);
    }

    @Override
    public void transientReference(Object holder, @Nullable Object value) {
      reference(value);
    }

    @Override
    public boolean withholdsMessages() {
      return false;
    }

    @Override
    public Types types() {
      return graph.types;
    }

    @Override
    public Handles handles() {
      return graph.handles;
    }
  }
}
