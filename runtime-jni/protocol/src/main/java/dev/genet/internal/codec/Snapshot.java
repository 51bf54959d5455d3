package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One object's own state, without its caches: some bytes, and the objects that it refers to. */
final class Snapshot {
  final Object object;
  final List<@Nullable Object> parts;

  /** Null for what is the same only as itself: an entry object, or what cannot cross. */
  final @Nullable Codec codec;

  private final byte[] data;
  private final boolean secret;

  private Snapshot(
      Object object,
      @Nullable Codec codec,
      List<@Nullable Object> parts,
      byte[] data,
      boolean secret) {
    this.object = object;
    this.codec = codec;
    this.parts = parts;
    this.data = data;
    this.secret = secret;
  }

  /** Whether instances have no parts, and are the same if they are equal. */
  static boolean isAtom(Class<?> type) {
    return type == String.class
        || type == Class.class
        || Enum.class.isAssignableFrom(type)
        || Primitive.of(type) != null;
  }

  /** A secret is like nothing, since the answer would tell of it. */
  boolean hasDataOf(Snapshot other) {
    return !secret
        && !other.secret
        && codec == other.codec
        && parts.size() == other.parts.size()
        && Arrays.equals(data, other.data);
  }

  /** Takes snapshots, one after another. */
  static final class Camera extends State.Reader {
    Camera(Graph graph) {
      super(graph);
    }

    Snapshot take(Object object) throws Exception {
      begin();
      Codec codec = graph.types.copyingCodecOf(object.getClass());
      try {
        write(object, codec);
      } catch (Refusal cannotCross) {
        codec = null;
      }
      boolean secret = sawSecret();
      return new Snapshot(object, codec, parts, secret ? new byte[0] : data.toBytes(), secret);
    }

    /**
     * Adds all that an object leads to, short of {@code bounds}, to a set that goes by identity.
     */
    void addReach(Object start, Set<Object> bounds, Set<Object> reach) throws Exception {
      Set<Object> met = Identities.newSet();
      Deque<Object> pending = new ArrayDeque<>();
      for (pending.add(start); !pending.isEmpty(); ) {
        Object next = pending.remove();
        reach.add(next);
        for (Object part : partsOf(next)) {
          if (part != null && !isAtom(part.getClass()) && !bounds.contains(part) && met.add(part)) {
            pending.add(part);
          }
        }
      }
    }

    List<@Nullable Object> partsOf(Object object) throws Exception {
      boolean bare = object.getClass().isArray() && !(object instanceof Object[]);
      List<@Nullable Object> found = bare ? Collections.emptyList() : take(object).parts;
      graph.budget().chargeMending(1 + found.size());
      return found;
    }

    private void write(Object object, @Nullable Codec codec) throws Exception {
      if (codec instanceof ObjectCodec) {
        for (Field field : graph.types.rolesOf(object.getClass()).state) {
          Primitive primitive = Fields.primitiveOf(field);
          if (primitive == null) {
            reference(field.get(object));
          } else {
            data.putLong(primitive.bitsOf(field, object));
          }
        }
        ((ObjectCodec) codec).base.write(object, this);
      } else if (codec != null) {
        codec.write(object, this);
      }
    }

    @Override
    public void reference(@Nullable Object value) {
      int own = Secrecy.labelOf(value);
      label |= own;
      parts.add(own == 0 ? value : null);
    }
  }
}
