package dev.genet.internal.codec;

import dev.genet.internal.wire.Message;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Strings, boxes and the other values of {@code java.lang} and {@code java.math}. */
@SuppressWarnings("JdkObsolete")
final class BasicCodecs {
  private BasicCodecs() {}

  static List<Codec> table() {
    List<Codec> table = new ArrayList<>();
    table.add(new StringCodec());
    for (Primitive primitive : Primitive.values()) {
      table.add(box(primitive.box, primitive));
    }
    Collections.addAll(
        table,
        ValueCodec.immutable(Object.class, (lock, out) -> {}, in -> new Object()),
        ValueCodec.immutable(
            Class.class,
            (type, out) -> out.data().putCount(out.types().nameOf(type)),
            in -> in.types().named(in.data.getCount())),
        ValueCodec.immutable(StackTraceElement.class, StackFrames::write, StackFrames::read),
        ValueCodec.mutable(
            StringBuilder.class,
            StringBuilder::new,
            (text, out) -> out.data().putText(text.toString()),
            (text, in) -> text.replace(0, text.length(), in.data.getText())),
        ValueCodec.mutable(
            StringBuffer.class,
            StringBuffer::new,
            (text, out) -> out.data().putText(text.toString()),
            (text, in) -> text.replace(0, text.length(), in.data.getText())),
        ValueCodec.immutable(
            BigInteger.class,
            (number, out) -> out.data().putBlob(number.toByteArray()),
            in -> new BigInteger(in.data.getBlob())),
        ValueCodec.immutable(BigDecimal.class, BasicCodecs::writeDecimal, BasicCodecs::readDecimal),
        ValueCodec.text(MathContext.class, MathContext::toString, MathContext::new));
    return table;
  }

  /** Most fit a long, and then keep the compact form that they had. */
  private static void writeDecimal(BigDecimal number, NodeWriter out) {
    BigInteger unscaled = number.unscaledValue();
    Message data = out.data().putInt(number.scale());
    if (unscaled.bitLength() < Long.SIZE) {
      data.putLong(unscaled.longValue());
    } else {
      data.putBlob(unscaled.toByteArray());
    }
  }

  private static BigDecimal readDecimal(Node in) {
    int scale = in.data.getInt();
    return in.data.remaining() == Long.BYTES
        ? BigDecimal.valueOf(in.data.getLong(), scale)
        : new BigDecimal(new BigInteger(in.data.getBlob()), scale);
  }

  private static <T> Codec box(Class<T> box, Primitive primitive) {
    return ValueCodec.immutable(
        box,
        (value, out) -> primitive.write(value, out.data()),
        in -> box.cast(primitive.read(in.data)));
  }
}
