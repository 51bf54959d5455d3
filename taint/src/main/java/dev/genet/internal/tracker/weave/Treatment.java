package dev.genet.internal.tracker.weave;

/** How one method is woven. */
public final class Treatment {
  /** What it does under its own branches gets the labels of their conditions. */
  public boolean followsBranches;

  /**
   * It runs as if its arguments were clean, and what it returns or throws gets all their labels. So
   * no label gets into the caches that it fills.
   */
  public boolean apart;

  /**
   * Its result gets the labels of all arguments too, as it does when HotSpot replaces the method.
   */
  public boolean mixesArguments;

  /** No secret can reach it, so it only leaves the labels in transit as it found them. */
  public boolean bare;

  public boolean declassifies;

  /** The label that its result has as a source, or 0. */
  public int source;
}
