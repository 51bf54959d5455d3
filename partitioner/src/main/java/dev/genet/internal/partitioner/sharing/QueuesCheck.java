package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.Activation;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Point;
import dev.genet.internal.typecheck.heap.Side;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds where a call blocks on its copy of a queue, while the host blocks until that call changes a
 * queue. Nothing then changes on the host, so nothing at run time could notice.
 */
final class QueuesCheck {
  private final ProgramAnalysis analysis;
  private final Accesses accesses;
  private final Order order;
  private final Remedies remedies;
  private final Diagnostics diagnostics;
  private final Set<String> reported = new HashSet<>();

  QueuesCheck(
      ProgramAnalysis analysis,
      Accesses accesses,
      Order order,
      Remedies remedies,
      Diagnostics diagnostics) {
    this.analysis = analysis;
    this.accesses = accesses;
    this.order = order;
    this.remedies = remedies;
    this.diagnostics = diagnostics;
  }

  void run() {
    List<Copy> queues =
        analysis.copies.all().stream()
            .filter(copy -> copy.inbound && copy.side == Side.ENCLAVE && isQueue(copy))
            .toList();
    for (Copy queue : queues) {
      BoundaryMethod entryMethod = analysis.entryMethodOf(queue.call);
      if (entryMethod != null
          && !remedies.isSeparate(entryMethod)
          && accesses.to(queue).stream().anyMatch(Access::writes)
          && queues.stream()
              .anyMatch(other -> other.call == queue.call && !blockingOn(other).isEmpty())) {
        check(queue, entryMethod);
      }
    }
  }

  private void check(Copy queue, BoundaryMethod entryMethod) {
    for (Access onHost : blockingOn(queue.source)) {
      if (accesses.to(queue).stream().anyMatch(write -> frees(write, onHost))
          && queue.call.callers().stream().anyMatch(call -> meet(call, onHost.at(), queue.source))
          && reported.add(Remedies.nameOf(entryMethod) + " " + queue.place.path())) {
        diagnostics.error(
            accesses.placeOf(onHost),
            "the host waits for a queue of which "
                + entryMethod
                + " changes a copy, as "
                + queue.place.path()
                + ". That call blocks on a copied queue too, so both could wait for ever. "
                + remedies.forKept(queue, entryMethod)
                + " [GEN223]");
      }
    }
  }

  private static boolean frees(Access write, Access waiting) {
    return write.writes()
        && (write.kind() == Access.Kind.CHANGE) != (waiting.kind() == Access.Kind.CHANGE);
  }

  /** Threads that run the same code share no queue that each has made for itself. */
  private boolean meet(Point call, Point waiting, HeapObject queue) {
    Activation thread = Order.threadOf(call);
    boolean own =
        thread == Order.threadOf(waiting)
            && queue.birth != null
            && thread == Order.threadOf(queue.birth);
    return !own && order.mayOverlap(call, waiting);
  }

  private boolean isQueue(Copy copy) {
    ClassInfo type = analysis.classOf(copy.type);
    return type != null && type.isSubtypeOf("java/util/concurrent/BlockingQueue");
  }

  private List<Access> blockingOn(HeapObject queue) {
    String names = isBounded(Copy.originalOf(queue)) ? "(take|put).*" : "take.*";
    return accesses.to(queue).stream()
        .filter(Access::writes)
        .filter(access -> access.call() != null && access.call().name.matches(names))
        .toList();
  }

  /** Whether its constructor is given a capacity. */
  private static boolean isBounded(HeapObject queue) {
    Point birth = queue.birth;
    if (birth == null || queue.type.getClassName().endsWith("PriorityBlockingQueue")) {
      return false;
    }
    for (MethodInsnNode call : birth.activation().method.calls()) {
      if (call.name.equals("<init>")
          && call.desc.startsWith("(I")
          && birth.site().at(call).argument(0).contains(birth.instruction())) {
        return true;
      }
    }
    return false;
  }
}
