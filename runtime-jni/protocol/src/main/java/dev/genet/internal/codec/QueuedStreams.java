package dev.genet.internal.codec;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Object streams that only queue what is written. The fields that serialization would copy by
 * itself stay where they are. What is not overridden here throws.
 */
final class QueuedStreams {
  private final List<@Nullable Object> objects;
  private final Budget budget;
  private final Message numbers = new Message(Integer.MAX_VALUE);

  QueuedStreams(List<@Nullable Object> objects, Budget budget) {
    this.objects = objects;
    this.budget = budget;
  }

  ObjectOutputStream recorder() throws IOException {
    return new Recorder();
  }

  ObjectInputStream player() throws IOException {
    return new Player();
  }

  private final class Recorder extends ObjectOutputStream {
    Recorder() throws IOException {}

    @Override
    protected void writeObjectOverride(@Nullable Object value) {
      budget.chargeMending(1);
      objects.add(value);
    }

    @Override
    public void defaultWriteObject() {}

    @Override
    public void writeUTF(String value) {
      writeObjectOverride(value);
    }

    @Override
    public void writeBoolean(boolean value) {
      add(value ? 1 : 0);
    }

    @Override
    public void writeByte(int value) {
      add((byte) value);
    }

    @Override
    public void writeShort(int value) {
      add((short) value);
    }

    @Override
    public void writeChar(int value) {
      add((char) value);
    }

    @Override
    public void writeInt(int value) {
      add(value);
    }

    @Override
    public void writeLong(long value) {
      add(value);
    }

    @Override
    public void writeFloat(float value) {
      add(Float.floatToRawIntBits(value));
    }

    @Override
    public void writeDouble(double value) {
      add(Double.doubleToRawLongBits(value));
    }

    private void add(long bits) {
      budget.chargeMending(1);
      numbers.putLong(bits);
    }
  }

  private final class Player extends ObjectInputStream {
    private final Iterator<@Nullable Object> nextObjects = objects.iterator();
    private final Cursor nextNumbers = numbers.cursor();

    Player() throws IOException {}

    @Override
    protected @Nullable Object readObjectOverride() {
      return nextObjects.next();
    }

    @Override
    public void defaultReadObject() {}

    @Override
    public @Nullable String readUTF() {
      return (String) nextObjects.next();
    }

    @Override
    public boolean readBoolean() {
      return next() != 0;
    }

    @Override
    public byte readByte() {
      return (byte) next();
    }

    @Override
    public short readShort() {
      return (short) next();
    }

    @Override
    public char readChar() {
      return (char) next();
    }

    @Override
    public int readInt() {
      return (int) next();
    }

    @Override
    public long readLong() {
      return next();
    }

    @Override
    public float readFloat() {
      return Float.intBitsToFloat((int) next());
    }

    @Override
    public double readDouble() {
      return Double.longBitsToDouble(next());
    }

    private long next() {
      return nextNumbers.getLong();
    }
  }
}
