package dev.genet.internal.codec;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An enum constant, by name, so that JDKs with different constants agree. */
final class EnumCodec extends Codec {
  /** Null on the host, and for the JDK's enums. */
  private final @Nullable GeneratedCodec code;

  /** Filled when the first constant arrives, since asking initializes the enum. */
  private volatile @Nullable Map<String, Object> byName;

  EnumCodec(Class<?> enumType, @Nullable GeneratedCodec code) {
    super(enumType);
    this.code = code;
  }

  @Override
  void write(Object value, NodeWriter out) {
    out.data().putText(((Enum<?>) value).name());
  }

  @Override
  @SuppressWarnings({"unchecked", "rawtypes"})
  Object create(Node in) {
    String untrustedName = in.data.getText();
    if (code == null) {
      return Enum.valueOf((Class) type, untrustedName);
    }
    Object constant = constantsOf(code).get(untrustedName);
    if (constant == null) {
      throw new IllegalArgumentException(
          "No enum constant " + type.getName() + "." + untrustedName);
    }
    return constant;
  }

  private Map<String, Object> constantsOf(GeneratedCodec generated) {
    Map<String, Object> known = byName;
    if (known == null) {
      known = new HashMap<>();
      for (Object constant : generated.constants()) {
        known.put(((Enum<?>) constant).name(), constant);
      }
      byName = known;
    }
    return known;
  }
}
