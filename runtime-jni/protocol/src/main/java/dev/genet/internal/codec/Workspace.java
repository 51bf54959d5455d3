package dev.genet.internal.codec;

import dev.genet.internal.wire.Message;

/** The memory in which one message after another is encoded. */
public final class Workspace {
  public final Message message;
  final Numbering objects = new Numbering();

  /** The class, length and references of each node, which follow the data of all. */
  final Ints outline = new Ints();

  /** For each object, the one that first referred to it, or -1. */
  final Ints parents = new Ints();

  public Workspace(Message message) {
    this.message = message;
  }

  /** Lets go of the objects, and of the memory that only a large message needs. */
  public void clear() {
    message.clear();
    objects.clear();
    outline.clear();
    parents.clear();
  }
}
