package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * In the enclave: applies a callback's changes to its arguments, unless another thread or a nested
 * call has changed the same field or element since they were sent.
 */
final class AnswerPatcher implements Builder.Patcher {
  private final Graph answer;
  private final State.Reader reader;

  private AnswerPatcher(Graph answer) {
    this.answer = answer;
    reader = new State.Reader(answer);
  }

  static @Nullable AnswerPatcher of(Graph answer) {
    return answer.changesRequest() ? new AnswerPatcher(answer) : null;
  }

  @Override
  public void patch(int node) throws Exception {
    Object target = Objects.requireNonNull(answer.objects[node]);
    Codec codec = answer.codec(node);
    // Not the object's own monitor, whose holder may be waiting for this thread.
    synchronized (AnswerPatcher.class) {
      if (collides(target, codec, node)) {
        throw new Refusal(
            "the callback changed a "
                + target.getClass().getTypeName()
                + ", and another thread or a nested call changed it in the enclave meanwhile."
                + " Make its class an <EntryClass>, so that there is only one, or have the callback"
                + " return its change [GEN686]");
      }
      codec.patch(target, answer.node(node), answer.nodeBefore(node));
    }
  }

  /** It was clean when it was sent. Comparing a secret with that would tell of it. */
  private boolean collides(Object target, Codec codec, int node) throws Exception {
    if (codec instanceof PrimitiveArrayCodec) {
      return ((PrimitiveArrayCodec) codec)
          .collides(target, answer.node(node), answer.nodeBefore(node));
    }
    State live = reader.read(target, codec);
    if (live == null || reader.sawSecret()) {
      return true;
    } else if (codec instanceof BufferCodec) {
      return ((BufferCodec) codec).collides(target, answer.node(node), answer.nodeBefore(node));
    }
    State before = State.of(answer.nodeBefore(node));
    State now = State.of(answer.node(node));
    ObjectCodec fields = codec instanceof ObjectCodec ? (ObjectCodec) codec : null;
    boolean bySlot =
        codec instanceof ObjectArrayCodec || (fields != null && !fields.base.isMutable());
    if (live.parts.size() != before.parts.size() || live.data.length != before.data.length) {
      return true;
    } else if (now.parts.size() != before.parts.size() || now.data.length != before.data.length) {
      bySlot = false;
    }
    for (int i = 0; i < before.parts.size(); i++) {
      Object was = before.parts.get(i);
      if (!State.standsFor(was, live.parts.get(i)) && !(bySlot && now.parts.get(i) == was)) {
        return true;
      }
    }
    if (!bySlot || fields == null) {
      // A container's data only say how to make it.
      return !(codec instanceof ContainerCodec) && !Arrays.equals(live.data, before.data);
    }
    int start = 0;
    for (int width : fields.primitiveWidths()) {
      if (differ(before, live, start, width) && differ(before, now, start, width)) {
        return true;
      }
      start += width;
    }
    return false;
  }

  private static boolean differ(State one, State other, int start, int count) {
    for (int i = start; i < start + count; i++) {
      if (one.data[i] != other.data[i]) {
        return true;
      }
    }
    return false;
  }
}
