package dev.genet.internal.codec;

import dev.genet.internal.wire.Message;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.InvalidMarkException;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * A buffer of {@code java.nio}, with its position, limit, mark and byte order. One that wraps a
 * whole array refers to it. Any other carries just its own elements, and none of its neighbours'.
 */
final class BufferCodec extends Codec {
  private static final int NO_MARK = -1;
  private static final int STATE_BYTES = 3 * Integer.BYTES + 1;

  private final Primitive element;
  private final PrimitiveArrayCodec arrays;

  private BufferCodec(Class<? extends Buffer> type, Primitive element) {
    super(type);
    this.element = element;
    this.arrays = new PrimitiveArrayCodec(element);
  }

  static List<Codec> table() {
    return Arrays.asList(
        new BufferCodec(ByteBuffer.class, Primitive.BYTE),
        new BufferCodec(CharBuffer.class, Primitive.CHAR),
        new BufferCodec(ShortBuffer.class, Primitive.SHORT),
        new BufferCodec(IntBuffer.class, Primitive.INT),
        new BufferCodec(FloatBuffer.class, Primitive.FLOAT),
        new BufferCodec(LongBuffer.class, Primitive.LONG),
        new BufferCodec(DoubleBuffer.class, Primitive.DOUBLE));
  }

  @Override
  boolean handles(Class<?> candidate) {
    return type.isAssignableFrom(candidate);
  }

  @Override
  Layout layout() {
    return Layout.ofOthers(arrays.type);
  }

  @Override
  void write(Object value, NodeWriter out) throws ReflectiveOperationException {
    Buffer buffer = (Buffer) value;
    writeHead(buffer, out.data());
    if (buffer.hasArray() && Array.getLength(buffer.array()) == buffer.capacity()) {
      out.reference(buffer.array());
      return;
    }
    out.data().requireRoom((long) buffer.capacity() * element.bytes);
    Object contents = Array.newInstance(element.type, buffer.capacity());
    type.getMethod("get", arrays.type).invoke(duplicate(buffer).clear(), contents);
    arrays.write(contents, out);
  }

  @Override
  Object create(Node in) throws ReflectiveOperationException {
    boolean direct = in.data.getBoolean();
    boolean readOnly = in.data.getBoolean();
    in.data.skip(STATE_BYTES);
    Object buffer =
        in.references() > 0
            ? type.getMethod("wrap", arrays.type).invoke(null, in.require(0, arrays.type))
            : holding(arrays.create(in), direct);
    return readOnly ? call("asReadOnlyBuffer", buffer) : buffer;
  }

  @Override
  void fill(Object target, Node in) {
    Buffer buffer = (Buffer) target;
    in.data.skip(2);
    buffer.clear().limit(in.data.getInt());
    int mark = in.data.getInt();
    if (mark != NO_MARK) {
      buffer.position(mark).mark();
    }
    buffer.position(in.data.getInt());
    ByteOrder order = in.data.getBoolean() ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    if (buffer instanceof ByteBuffer) {
      ((ByteBuffer) buffer).order(order);
    }
  }

  @Override
  boolean isMutable() {
    return true;
  }

  @Override
  void patch(Object target, Node now, Node before) throws ReflectiveOperationException {
    Buffer buffer = (Buffer) target;
    if (!Arrays.equals(readHead(now), readHead(before))) {
      fill(buffer, now.rewind());
    }
    if (before.references() > 0 || buffer.isReadOnly()) {
      return;
    }
    Buffer whole = duplicate(buffer).clear();
    MethodHandle put = Jdk.method(type, "put", arrays.type);
    arrays.forEachChange(
        buffer.capacity(),
        now,
        before,
        (chunk, offset, count, index) -> {
          Object run = Array.newInstance(element.type, count);
          element.unpack(chunk, offset, count, run, 0);
          Jdk.call(put, whole.position(index), run);
        });
  }

  /** On the host: whether a position or an element that the reply changes has changed here too. */
  boolean collides(Object target, Node now, Node before) throws ReflectiveOperationException {
    Buffer buffer = (Buffer) target;
    byte[] sent = readHead(before);
    if (!Arrays.equals(sent, readHead(now))) {
      Message live = new Message(Integer.MAX_VALUE);
      writeHead(buffer, live);
      if (!Arrays.equals(sent, live.toBytes())) {
        return true;
      }
    }
    if (before.references() > 0) {
      return false;
    }
    Buffer whole = duplicate(buffer).clear();
    MethodHandle get = Jdk.method(type, "get", arrays.type);
    boolean[] found = {false};
    arrays.forEachChange(
        buffer.capacity(),
        before,
        now,
        (chunk, offset, count, index) -> {
          Object run = Array.newInstance(element.type, count);
          Jdk.call(get, whole.position(index), run);
          found[0] |= !arrays.holds(run, 0, count, chunk, offset);
        });
    return found[0];
  }

  private void writeHead(Buffer buffer, Message out) throws ReflectiveOperationException {
    out.putBoolean(buffer.isDirect()).putBoolean(buffer.isReadOnly());
    out.putInt(buffer.limit()).putInt(markOf(buffer)).putInt(buffer.position());
    out.putBoolean(call("order", buffer) == ByteOrder.LITTLE_ENDIAN);
  }

  private static byte[] readHead(Node in) {
    byte[] head = new byte[2 + STATE_BYTES];
    in.data.getBytes(head, 0, head.length);
    return head;
  }

  /** Like the original, it wraps no whole array, so that it is written back in the same form. */
  private Object holding(Object contents, boolean direct) throws ReflectiveOperationException {
    int length = Array.getLength(contents);
    Buffer roomy =
        direct && element == Primitive.BYTE
            ? ByteBuffer.allocateDirect(length)
            : (Buffer) type.getMethod("allocate", int.class).invoke(null, length + 1);
    return type.getMethod("put", arrays.type).invoke(call("slice", roomy.limit(length)), contents);
  }

  private int markOf(Buffer buffer) throws ReflectiveOperationException {
    try {
      return duplicate(buffer).reset().position();
    } catch (InvalidMarkException unmarked) {
      return NO_MARK;
    }
  }

  private Buffer duplicate(Buffer buffer) throws ReflectiveOperationException {
    return (Buffer) call("duplicate", buffer);
  }

  /** The buffer classes share these methods' names, but no supertype that has them. */
  private Object call(String method, Object buffer) throws ReflectiveOperationException {
    return type.getMethod(method).invoke(buffer);
  }
}
