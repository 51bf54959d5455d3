package dev.genet.internal.codec;

import java.lang.reflect.Array;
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
    int length = Array.getLength(array);
    out.data().requireRoom((long) length * element.bytes);
    byte[] chunk = chunkFor(length);
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(length - done, chunk.length / element.bytes);
      element.pack(array, done, count, chunk);
      out.data().putBytes(chunk, 0, count * element.bytes);
    }
  }

  @Override
  Object create(Node in) {
    int length = in.data.remaining() / element.bytes;
    Object array = Array.newInstance(element.type, length);
    byte[] chunk = chunkFor(length);
    for (int done = 0, count; done < length; done += count) {
      count = readChunk(in, chunk, length - done);
      element.unpack(chunk, 0, count, array, done);
    }
    return array;
  }

  @Override
  boolean isMutable() {
    return true;
  }

  @Override
  boolean isSurelyUnchanged(Object array, Node before) {
    int length = Array.getLength(array);
    byte[] was = chunkFor(length);
    byte[] is = chunkFor(length);
    for (int done = 0, count; done < length; done += count) {
      count = readChunk(before, was, length - done);
      element.pack(array, done, count, is);
      if (!Arrays.equals(was, is)) {
        return false;
      }
    }
    return true;
  }

  @Override
  void patch(Object array, Node now, Node before) {
    forEachChange(
        Array.getLength(array),
        now,
        before,
        (chunk, skip, count, index) -> element.unpack(chunk, skip, count, array, index));
  }

  /** Receives a run of changed elements: where it is in a chunk, and where in the whole. */
  interface Change {
    void apply(byte[] chunk, int skip, int count, int index);
  }

  void forEachChange(int length, Node now, Node before, Change change) {
    byte[] was = chunkFor(length);
    byte[] is = chunkFor(length);
    for (int done = 0, count; done < length; done += count) {
      readChunk(before, was, length - done);
      count = readChunk(now, is, length - done);
      for (int i = Arrays.equals(was, is) ? count : 0; i < count; i++) {
        int start = i;
        while (i < count && differs(was, is, i)) {
          i++;
        }
        if (i > start) {
          change.apply(is, start, i - start, done + start);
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
