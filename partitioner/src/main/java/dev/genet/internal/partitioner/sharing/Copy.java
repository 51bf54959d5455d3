package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.typecheck.heap.Activation;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Pointer;

/** What one call makes of an object on the other side. */
final class Copy extends HeapObject {
  final HeapObject source;

  /** The activation of the entry method or callback. */
  final Activation call;

  /** Whether it goes to the callee, and not back to the caller. */
  final boolean inbound;

  final Copies.Place place;

  private final Copies copies;

  Copy(Copies copies, HeapObject source, Activation call, boolean inbound, Copies.Place place) {
    super(source.type, source.exact, source.side.other(), null);
    this.copies = copies;
    this.source = source;
    this.call = call;
    this.inbound = inbound;
    this.place = place;
  }

  /** The object that it is a copy of, through any number of crossings. */
  static HeapObject originalOf(HeapObject object) {
    return object instanceof Copy copy ? originalOf(copy.source) : object;
  }

  @Override
  protected void fill(Object key, Pointer field) {
    copies.connect(this, key, field);
  }
}
