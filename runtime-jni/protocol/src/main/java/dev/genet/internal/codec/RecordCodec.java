package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.lang.reflect.InvocationTargetException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A record, rebuilt by its canonical constructor so that its checks run. */
final class RecordCodec extends Codec {
  private final FieldCodec fields;
  private final boolean hasGeneratedHash;

  RecordCodec(FieldCodec fields) {
    super(fields.type);
    this.fields = fields;
    hasGeneratedHash = !fields.table.methods.contains("hashCode");
  }

  static boolean isRecord(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    return parent != null && parent.getName().equals("java.lang.Record");
  }

  @Override
  boolean hashesItsParts() {
    return hasGeneratedHash;
  }

  @Override
  void write(Object value, NodeWriter out) {
    fields.writePrimitives(value, out.data());
    fields.writeReferences(value, out);
  }

  @Override
  Object create(Node in) throws InvocationTargetException {
    try {
      return fields.construct(in);
    } catch (Refusal | OutOfMemoryError notOfTheConstructor) {
      throw notOfTheConstructor;
    } catch (Throwable e) {
      // Even an error, such as a failed assertion, only refuses the value.
      throw new InvocationTargetException(e);
    }
  }

  /** Whether two different objects are surely more than a copy of one another. */
  static boolean isTransformed(@Nullable Object given, @Nullable Object kept) {
    if (given == null || kept == null) {
      return true;
    }
    boolean comparable =
        given instanceof String
            || given instanceof BigDecimal
            || given instanceof BigInteger
            || given instanceof Enum
            || Primitive.of(given.getClass()) != null
            || (given.getClass().isArray() && !(given instanceof Object[]));
    return comparable && !Objects.deepEquals(given, kept);
  }
}
