package dev.genet.internal.servlet.wire;

/** A callback that lasts as long as its servlet, so that a request need bring none of its own. */
public interface OpenCalls {
  /** That of the request with this {@link Head#call}, while it is served. */
  Container containerOf(long call);
}
