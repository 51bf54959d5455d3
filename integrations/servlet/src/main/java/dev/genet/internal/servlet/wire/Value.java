package dev.genet.internal.servlet.wire;

import org.jspecify.annotations.Nullable;

/** An attribute's value. Each field has a final type, so that its profile permits nothing else. */
public final class Value {
  /** The number of a value that stays in the enclave. */
  public final @Nullable Long number;

  /** The class of a value that stays on the host. */
  public final @Nullable String hostsClass;

  private final @Nullable String text;
  private final @Nullable Boolean flag;
  private final @Nullable Character character;
  private final @Nullable Byte byteValue;
  private final @Nullable Short shortValue;
  private final @Nullable Integer intValue;
  private final @Nullable Long longValue;
  private final @Nullable Float floatValue;
  private final @Nullable Double doubleValue;

  private Value(@Nullable Object plain, @Nullable Long number, @Nullable String hostsClass) {
    this.number = number;
    this.hostsClass = hostsClass;
    text = plain instanceof String ? (String) plain : null;
    flag = plain instanceof Boolean ? (Boolean) plain : null;
    character = plain instanceof Character ? (Character) plain : null;
    byteValue = plain instanceof Byte ? (Byte) plain : null;
    shortValue = plain instanceof Short ? (Short) plain : null;
    intValue = plain instanceof Integer ? (Integer) plain : null;
    longValue = plain instanceof Long ? (Long) plain : null;
    floatValue = plain instanceof Float ? (Float) plain : null;
    doubleValue = plain instanceof Double ? (Double) plain : null;
  }

  /** Whether this is null, a string or a box, so that a copy is as good as the original. */
  public static boolean isPlain(@Nullable Object value) {
    return value == null || of(value).plain() != null;
  }

  public static Value of(@Nullable Object plain) {
    return new Value(plain, null, null);
  }

  public static Value inEnclave(long number) {
    return new Value(null, number, null);
  }

  public static Value onHost(Class<?> type) {
    return new Value(null, null, type.getName());
  }

  /** The string or the box, if it is one. */
  public @Nullable Object plain() {
    for (Object each :
        new @Nullable Object[] {
          text, flag, character, byteValue, shortValue, intValue, longValue, floatValue, doubleValue
        }) {
      if (each != null) {
        return each;
      }
    }
    return null;
  }
}
