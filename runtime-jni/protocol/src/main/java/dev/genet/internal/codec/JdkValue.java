package dev.genet.internal.codec;

/** For the build: one of the {@link JdkCodecs}. */
public final class JdkValue {
  public final int number;
  public final int family;

  /** The most specific public type of what it rebuilds. */
  public final Class<?> type;

  public final Layout layout;

  JdkValue(int number, Codec codec) {
    this.number = number;
    family = number / JdkCodecs.FAMILY_SIZE;
    this.type = codec.type;
    this.layout = codec.layout();
  }
}
