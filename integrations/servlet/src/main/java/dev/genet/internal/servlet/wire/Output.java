package dev.genet.internal.servlet.wire;

import org.jspecify.annotations.Nullable;

/** What a servlet did to its response without waiting, in the order in which it takes effect. */
public final class Output {
  public static final String SET = "set";
  public static final String ADD = "add";

  /** For each: {@link #SET} or {@link #ADD}, its name and its value. Null if there are none. */
  public final String @Nullable [] headers;

  /** Zero if it stays. */
  public final int status;

  public final @Nullable String type;
  public final @Nullable String encoding;

  /** Negative if it stays. */
  public final long length;

  public final boolean opensStream;
  public final boolean opensWriter;
  public final byte @Nullable [] bytes;
  public final @Nullable String text;

  public Output(
      String @Nullable [] headers,
      int status,
      @Nullable String type,
      @Nullable String encoding,
      long length,
      boolean opensStream,
      boolean opensWriter,
      byte @Nullable [] bytes,
      @Nullable String text) {
    this.headers = headers;
    this.status = status;
    this.type = type;
    this.encoding = encoding;
    this.length = length;
    this.opensStream = opensStream;
    this.opensWriter = opensWriter;
    this.bytes = bytes;
    this.text = text;
  }
}
