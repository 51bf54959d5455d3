package dev.genet.internal.codec;

import dev.genet.internal.wire.Pages;
import dev.genet.internal.wire.Secrecy;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** An array of primitives: all the rest of the node's data, so no length can lie. */
final class PrimitiveArrayCodec extends Codec {
  private static final int CHUNK = 8192;

  private final Primitive element;

  PrimitiveArrayCodec(Primitive element) {
    super(Array.newInstance(element.type, 0).getClass());
    this.element = element;
  }

  @Override
  void write(Object array, NodeWriter out) {
    if (element == Primitive.BYTE && out.borrowsArrays()) {
      out.data().lend((byte[]) array);
    } else {
      element.writeAll(array, Array.getLength(array), out.data());
    }
  }

  @Override
  Object create(Node in) {
    byte[] received =
        element == Primitive.BYTE && in.givesArraysAway() ? in.data.takeArray() : null;
    if (received != null) {
      return received;
    }
    int length = in.data.remaining() / element.bytes;
    Object array = Array.newInstance(element.type, length);
    element.readAll(in.data, array, length);
    return array;
  }

  @Override
  Object make(Node in) {
    return create(in);
  }

  @Override
  boolean isMutable() {
    return true;
  }

  @Override
  boolean isSurelyUnchanged(Object array, Node before) {
    int length = Array.getLength(array);
    if (element == Primitive.BYTE) {
      return before.data.goesOnWith((byte[]) array, 0, length);
    }
    byte[] is = Pages.take(Math.min(length, CHUNK / element.bytes) * element.bytes);
    boolean same = true;
    for (int done = 0, count; same && done < length; done += count) {
      count = Math.min(length - done, CHUNK / element.bytes);
      element.pack(array, done, count, is, 0);
      same = before.data.goesOnWith(is, 0, count * element.bytes);
    }
    Pages.giveBack(is);
    return same;
  }

  @Override
  void patch(Object array, Node now, Node before) {
    forEachChange(
        Array.getLength(array),
        now,
        before,
        (chunk, offset, count, index) -> element.unpack(chunk, offset, count, array, index));
  }

  /** Whether an element that the reply changes is no longer as it was sent. */
  boolean collides(Object array, Node now, Node before) {
    if (!Secrecy.mayHoldLabels(array) && isSurelyUnchanged(array, before)) {
      return false;
    }
    boolean[] found = {false};
    forEachChange(
        Array.getLength(array),
        before.rewind(),
        now,
        (sent, offset, count, index) -> found[0] |= !holds(array, index, count, sent, offset));
    return found[0];
  }

  /** Whether a run of elements has the bytes at that offset of a chunk. A secret never has. */
  boolean holds(Object array, int index, int count, byte[] chunk, int offset) {
    byte[] live = new byte[count * element.bytes];
    element.pack(array, index, count, live, 0);
    return Secrecy.labelOf(live, 0, live.length) == 0
        && ByteBuffer.wrap(live).equals(ByteBuffer.wrap(chunk, offset, live.length));
  }

  /** Receives a run of changed elements: where it is in a chunk, and where in the whole. */
  interface Change {
    void apply(byte[] chunk, int offset, int count, int index);
  }

  /** The runs are those of {@code shown}. */
  void forEachChange(int length, Node shown, Node other, Change change) {
    byte[] was = chunkFor(length);
    byte[] is = chunkFor(length);
    for (int done = 0, count; done < length; done += count) {
      readChunk(other, was, length - done);
      count = readChunk(shown, is, length - done);
      for (int i = Arrays.equals(was, is) ? count : 0; i < count; i++) {
        int start = i;
        while (i < count && differs(was, is, i)) {
          i++;
        }
        if (i > start) {
          change.apply(is, start * element.bytes, i - start, done + start);
        }
      }
    }
  }

  private boolean differs(byte[] was, byte[] is, int index) {
    for (int i = index * element.bytes; i < (index + 1) * element.bytes; i++) {
      if (was[i] != is[i]) {
        return true;
      }
    }
    return false;
  }

  private int readChunk(Node in, byte[] chunk, int elementsLeft) {
    int count = Math.min(elementsLeft, chunk.length / element.bytes);
    in.data.getBytes(chunk, 0, count * element.bytes);
    return count;
  }

  private byte[] chunkFor(int length) {
    return new byte[Math.min(length, CHUNK / element.bytes) * element.bytes];
  }
}
