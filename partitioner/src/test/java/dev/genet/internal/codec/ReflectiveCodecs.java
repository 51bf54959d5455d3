package dev.genet.internal.codec;

/** The oracle for generated codecs: it knows nothing of a build, and does all by reflection. */
public final class ReflectiveCodecs extends ClassCodecs {
  @Override
  boolean isInitialized(Class<?> type) {
    return true;
  }

  @Override
  Codec codecOf(Class<?> type, int shape) throws ReflectiveOperationException {
    if (Jdk.owns(type) || type.isEnum()) {
      return super.codecOf(type, shape);
    } else if (type.isRecord()) {
      return new ReflectiveRecordCodec(type);
    }
    Codec base = JdkCodecs.baseOf(type);
    return base == null ? null : new ReflectiveObjectCodec(type, base);
  }

  @Override
  GeneratedCodec load(Class<?> type, int shape) {
    return null;
  }

  @Override
  Codec baseOf(Class<?> type, FieldTable table) {
    throw new AssertionError("Only a generated codec has a table");
  }
}
