package dev.genet.internal.codec;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Strings, boxes and the other values of {@code java.lang} and {@code java.math}. */
@SuppressWarnings("JdkObsolete")
final class BasicCodecs {
  static final List<Codec> ALL = new ArrayList<>();

  static {
    ALL.add(ValueCodec.text(String.class, text -> text, text -> text));
    for (Primitive primitive : Primitive.values()) {
      ALL.add(box(primitive.box, primitive));
    }
    Collections.addAll(
        ALL,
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
        ValueCodec.immutable(
            BigDecimal.class,
            (number, out) ->
                out.data().putBlob(number.unscaledValue().toByteArray()).putInt(number.scale()),
            in -> new BigDecimal(new BigInteger(in.data.getBlob()), in.data.getInt())),
        ValueCodec.text(MathContext.class, MathContext::toString, MathContext::new));
  }

  private BasicCodecs() {}

  private static <T> Codec box(Class<T> box, Primitive primitive) {
    return ValueCodec.immutable(
        box,
        (value, out) -> primitive.write(value, out.data()),
        in -> box.cast(primitive.read(in.data)));
  }
}
