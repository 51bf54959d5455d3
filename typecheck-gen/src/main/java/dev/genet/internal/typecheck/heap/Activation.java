package dev.genet.internal.typecheck.heap;

import dev.genet.internal.model.code.MethodInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/** One method, as it runs for one chain of callers. A recursive call shares its ancestor's. */
public final class Activation {
  public final MethodInfo method;
  public final Side side;

  /** The first of its callers. */
  public final @Nullable Point caller;

  /** Whether its caller starts it on another thread. */
  public final boolean spawned;

  public final int depth;
  public final Pointer result;

  final List<Point> callers = new ArrayList<>(1);
  final Map<AbstractInsnNode, List<Activation>> callees = new HashMap<>();
  final List<Pointer> parameters = new ArrayList<>();

  Activation(MethodInfo method, Side side, @Nullable Point caller, boolean spawned, Heap heap) {
    this.method = method;
    this.side = side;
    this.caller = caller;
    this.spawned = spawned;
    depth = caller == null ? 0 : caller.activation().depth + 1;
    result = heap.pointer();
    for (int i = Type.getArgumentCount(method.descriptor());
        i >= (method.isStatic() ? 1 : 0);
        i--) {
      parameters.add(heap.pointer());
    }
  }

  /** A receiver has index 0. */
  public Pointer parameter(int index) {
    return parameters.get(index);
  }

  public List<Point> callers() {
    return Collections.unmodifiableList(callers);
  }

  public List<Activation> calleesAt(AbstractInsnNode instruction) {
    return callees.getOrDefault(instruction, List.of());
  }

  public void addCaller(Point at) {
    List<Activation> there =
        at.activation().callees.computeIfAbsent(at.instruction(), key -> new ArrayList<>(1));
    if (!there.contains(this)) {
      there.add(this);
      callers.add(at);
    }
  }

  /** The nearest that passes the test, of this one and its first callers. */
  public @Nullable Activation enclosing(Predicate<Activation> test) {
    Activation at = this;
    while (!test.test(at)) {
      if (at.caller == null) {
        return null;
      }
      at = at.caller.activation();
    }
    return at;
  }

  /** For a method of the JDK, whose code is never followed, that is its call. */
  public Point start() {
    return caller != null && method.owner().isPlatform()
        ? caller
        : new Point(this, method.node().instructions.getFirst());
  }
}
