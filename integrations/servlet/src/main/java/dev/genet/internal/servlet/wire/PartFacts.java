package dev.genet.internal.servlet.wire;

import org.jspecify.annotations.Nullable;

/** A part of a multipart request, without its contents. */
public final class PartFacts {
  public final @Nullable String name;
  public final @Nullable String type;
  public final @Nullable String fileName;
  public final long size;

  /** As {@link Pairs}. */
  public final String[] headers;

  public PartFacts(
      @Nullable String name,
      @Nullable String type,
      @Nullable String fileName,
      long size,
      String[] headers) {
    this.name = name;
    this.type = type;
    this.fileName = fileName;
    this.size = size;
    this.headers = headers;
  }
}
