package dev.genet.internal.servlet.wire;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;

/**
 * What the host sends with a request unasked, so that a small one takes a single round trip. The
 * enclave asks for a part that is null.
 */
public final class Head {
  public final long call;
  public final String method;

  /** The ordinal of a {@link DispatcherType}. */
  public final int dispatcherType;

  public final @Nullable String type;
  public final long length;

  /** False if a filter wraps the request or response, and may answer anything. */
  public final boolean isUnwrapped;

  /** The same for each dispatch of one request. */
  public final int identity;

  public @Nullable Address address;

  /** As {@link Pairs}. */
  public String @Nullable [] headers;

  public Parameter @Nullable [] parameters;

  /** Null if the body is untouched. */
  public @Nullable Chunk bodyStart;

  /** That of the body, if its start is here. */
  public @Nullable String encoding;

  /** The numbers of attribute values that the enclave need no longer keep. */
  public final long[] released;

  public Head(
      long call, HttpServletRequest request, boolean isUnwrapped, int identity, long[] released) {
    this.call = call;
    method = request.getMethod();
    dispatcherType = request.getDispatcherType().ordinal();
    type = request.getContentType();
    length = request.getContentLengthLong();
    this.isUnwrapped = isUnwrapped;
    this.identity = identity;
    this.released = released;
  }
}
