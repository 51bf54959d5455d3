package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.typecheck.heap.Activation;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Side;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The copies that the runtime does not make, because they are objects of a call that is open. */
final class LinkedCopies {
  private LinkedCopies() {}

  /** The entry call's copy that this one takes back to the host as the host's own, if any. */
  static @Nullable Copy inputBehind(Copy copy) {
    return copy.source instanceof Copy input && input.inbound && waitsFor(input.call, copy.call)
        ? input
        : null;
  }

  /** The entry call whose input the copy is, or has been put into, if it crosses in the middle. */
  private static @Nullable Activation entryCallOf(Copy copy) {
    Copy input = inputBehind(copy);
    Copy parent = copy.place.parent();
    return input != null ? input.call : parent == null ? null : entryCallOf(parent);
  }

  /** Whether the host has one object for it, and the enclave's ends with the entry call. */
  static boolean endsWithCall(Copy copy, Accesses accesses) {
    Activation call = entryCallOf(copy);
    if (call == null) {
      return false;
    }
    HeapObject inEnclave = copy.side == Side.ENCLAVE ? copy : copy.source;
    HeapObject onHost = copy.side == Side.HOST ? copy : copy.source;
    // MidCallCheck looks only at what came with the entry call.
    return accesses.to(inEnclave).stream()
            .allMatch(
                use -> call == use.at().activation().enclosing(one -> one == call || one.spawned))
        && (inputBehind(copy) != null
            || accesses.to(onHost).stream()
                .noneMatch(
                    use -> Accesses.isWithin(use, call) && !Accesses.isWithin(use, copy.call)));
  }

  /** The same for all that are one object on a side. */
  static HeapObject resolve(HeapObject object, Copies copies) {
    if (!(object instanceof Copy copy)) {
      return object;
    }
    Copy input = inputBehind(copy);
    if (input != null) {
      return input.source;
    } else if (entryCallOf(copy) != null
        || (copy.source instanceof Copy one && entryCallOf(one) != null)) {
      return resolve(copy.source, copies);
    }
    for (Copy sibling : copy.inbound ? List.<Copy>of() : copies.of(copy.source)) {
      if (copy.call.side == Side.HOST && sibling.inbound && waitsFor(sibling.call, copy.call)) {
        return sibling;
      } else if (entryCallOf(sibling) == copy.call) {
        return copy.source;
      }
    }
    return copy;
  }

  /** Whether {@code inner} runs during an entry call, on that call's thread. */
  static boolean waitsFor(Activation call, Activation inner) {
    return call.side == Side.ENCLAVE
        && call != inner
        && inner.enclosing(one -> one == call || one.spawned) == call;
  }
}
