package dev.genet.internal.codec;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** One side's half of an object that both sides have while a call lasts. */
final class Link extends WeakReference<Object> {
  /** The level of an object that came with no call, and was put into one that did. */
  static final int ATTACHED = -1;

  /** How many calls with values enclose the one that brought it. */
  final int level;

  /** Its node in that call. An attached object's is negative if the host chose it. */
  final int number;

  /** The class number under which it first crossed. */
  final int type;

  final int hash;

  /** The next attached one with this hash. */
  @Nullable Link next;

  /** In the enclave: whether the host may have a later state than the one it sent. */
  boolean shown;

  /** On the host: the last state that crossed, unless that is the call's own. */
  @Nullable State agreed;

  Link(Object object, int level, int number, int type, @Nullable ReferenceQueue<Object> dropped) {
    super(object, dropped);
    this.level = level;
    this.number = number;
    this.type = type;
    hash = level == ATTACHED ? System.identityHashCode(object) : 0;
  }

  boolean isHostsOwn() {
    return level != ATTACHED || number < 0;
  }
}
