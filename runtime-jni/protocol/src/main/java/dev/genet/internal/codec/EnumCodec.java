package dev.genet.internal.codec;

/** An enum constant, by name, so that JDKs with different constants agree. */
final class EnumCodec extends Codec {
  EnumCodec(Class<?> enumType) {
    super(enumType);
  }

  @Override
  void write(Object value, NodeWriter out) {
    out.data().putText(((Enum<?>) value).name());
  }

  @Override
  @SuppressWarnings({"unchecked", "rawtypes"})
  Object create(Node in) {
    return Enum.valueOf((Class) type, in.data.getText());
  }
}
