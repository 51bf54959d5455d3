package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The second pass: makes a graph's objects so that each is complete before anything that refers to
 * it is filled. Constructors, {@code hashCode} and comparators thus see whole objects, as far as
 * cycles allow.
 */
final class Builder {
  /** Takes the place of {@link Codec#patch}, for objects that other threads may be using. */
  interface Patcher {
    void patch(int number) throws Exception;
  }

  private final Graph graph;
  private final @Nullable Patcher patcher;
  private final BitSet finished = new BitSet(0);

  /** The nodes that a reply changes, or that lead to one. */
  private final BitSet touched = new BitSet(0);

  private final @Nullable Mender mender;
  private int current;

  Builder(Graph graph, @Nullable Patcher patcher) {
    this.graph = graph;
    this.patcher = patcher;
    mender = graph.needsMending() ? new Mender(graph) : null;
  }

  void run() {
    try {
      if (graph.untrusted && graph.isLarge()) {
        prepareCodecs();
      }
      if (!graph.changesRequest() && !graph.refersBack) {
        buildBackwards();
      } else {
        StronglyConnectedComponents.forEach(graph, this::buildComponent);
      }
      if (mender != null) {
        graph.baseline = mender.finish();
      }
    } catch (Refusal e) {
      throw e;
    } catch (Exception | StackOverflowError | LinkageError e) {
      throw failure(graph, current, e);
    }
  }

  static Refusal failure(Graph graph, int number, Throwable thrown) {
    Throwable cause = Refusal.causeOf(thrown);
    return new Refusal(
        "rebuilding a "
            + graph.objectClassName(number)
            + " threw "
            + graph.types.quote(cause)
            + " [GEN626]",
        cause);
  }

  /** Making a codec may initialize a class of the JDK, which is best done while there is memory. */
  private void prepareCodecs() {
    for (current = graph.firstNew(); current < graph.size(); current++) {
      graph.codec(current);
    }
    current = 0;
  }

  /** Breadth-first numbering makes this enough for trees, whatever leaves they share. */
  private void buildBackwards() throws Exception {
    int rows = graph.size() - graph.firstNew();
    for (int row = 0; row < rows; row++) {
      if (graph.edgesInRow(row) == 0) {
        make(row);
      }
    }
    for (int row = rows - 1; row >= 0; row--) {
      if (graph.edgesInRow(row) > 0) {
        make(row);
      }
    }
  }

  /** The check has already found the objects of handles. */
  private void make(int row) throws Exception {
    current = graph.firstNew() + row;
    if (graph.objects[current] == null) {
      graph.objects[current] =
          graph.types.codec(graph.typeInRow(row)).make(graph.nodeInRow(row, graph));
      if (mender != null && graph.needsMending(current)) {
        mender.mend(current);
        mender.canonicalize(current);
      }
    }
  }

  private void build(int number) throws Exception {
    if (graph.isAdopted(number)) {
      finished.set(number);
      return;
    }
    create(number);
    finish(number);
    if (mender != null) {
      current = number;
      mender.mend(number);
      mender.canonicalize(number);
    }
    if (graph.changesRequest() && !graph.isNew(number)) {
      rekeyArgument(number);
    }
  }

  private void buildComponent(int[] component) throws Exception {
    if (graph.changesRequest()) {
      noteTouched(component);
    }
    if (component.length == 1 && !refersToItself(component[0])) {
      build(component[0]);
      return;
    }
    for (int number : component) {
      if (needs(number) == 0) {
        create(number);
      }
    }
    for (int number : component) {
      if (graph.objects[number] != null) {
        fillAsFarAsSafe(number);
      }
    }
    for (int number : component) {
      createAfterItsNeeds(number);
    }
    for (int number : component) {
      if (!graph.codec(number).isKeyed()) {
        finish(number);
      } else {
        fillEarly(number);
      }
    }
    for (int number : component) {
      finish(number);
    }
    if (mender != null) {
      mender.mend(component);
    }
    for (int number : component) {
      current = number;
      if (!graph.isNew(number)) {
        rekeyArgument(number);
      } else if (graph.codec(number).isKeyed()) {
        graph.codec(number).rekey(objectAt(number), graph.node(number));
      }
    }
    for (int i = 0; mender != null && i < component.length; i++) {
      current = component[i];
      mender.canonicalize(current);
    }
  }

  private void noteTouched(int[] component) {
    boolean any = false;
    for (int number : component) {
      any |= graph.isChanged(number) || hasTouchedPart(number);
    }
    for (int number : component) {
      touched.set(number, any);
    }
  }

  private void fillAsFarAsSafe(int number) throws Exception {
    if (!graph.codec(number).isKeyed() && allPartsExist(number)) {
      finish(number);
    } else {
      fillEarly(number);
    }
  }

  /** A walk along what constructors need. Meeting a node on its own path means no order works. */
  private void createAfterItsNeeds(int start) throws Exception {
    if (graph.objects[start] != null) {
      return;
    }
    Ints path = new Ints();
    path.add(start);
    path.add(0);
    while (path.size() > 0) {
      int next = path.removeLast();
      int number = path.removeLast();
      while (next < needs(number) && exists(graph.edge(number, next))) {
        next++;
      }
      if (next == needs(number)) {
        prepareParts(number);
        create(number);
        fillAsFarAsSafe(number);
      } else if (path.size() > 2 * graph.size()) {
        throw Refusal.malformed("immutable values form a cycle");
      } else {
        path.add(number);
        path.add(next);
        path.add(graph.edge(number, next));
        path.add(0);
      }
    }
  }

  /** A constructor may copy the collections that it is given, so they are filled first. */
  private void prepareParts(int number) throws Exception {
    for (int i = 0; i < needs(number); i++) {
      int part = graph.edge(number, i);
      if (part >= 0 && !finished.get(part) && allPartsExist(part)) {
        finish(part);
      }
    }
  }

  private void create(int number) throws Exception {
    if (graph.objects[number] == null) {
      current = number;
      graph.objects[number] = graph.codec(number).create(graph.node(number));
    }
  }

  private void fillEarly(int number) throws Exception {
    if (graph.isNew(number) && !finished.get(number)) {
      current = number;
      graph.codec(number).fillEarly(objectAt(number), graph.node(number));
    }
  }

  private void finish(int number) throws Exception {
    if (finished.get(number)) {
      return;
    }
    finished.set(number);
    current = number;
    if (graph.isNew(number)) {
      graph.codec(number).fill(objectAt(number), graph.node(number));
    } else if (graph.isChanged(number) && patcher != null) {
      chargeKeysOf(number);
      patcher.patch(number);
    } else if (graph.isChanged(number)) {
      chargeKeysOf(number);
      graph.codec(number).patch(objectAt(number), graph.node(number), graph.nodeBefore(number));
    }
  }

  /** The callee may have taken a key out, changed it and put it back, which no node shows. */
  private void rekeyArgument(int number) throws Exception {
    Codec codec = graph.codec(number);
    if (codec.isKeyed() && codec.isMutable() && hasTouchedPart(number)) {
      chargeKeysOf(number);
      codec.rekey(objectAt(number), graph.node(number));
    }
  }

  private void chargeKeysOf(int number) {
    if (graph.untrusted && graph.codec(number).isKeyed()) {
      graph.budget().chargeKeysOf(number);
    }
  }

  private boolean hasTouchedPart(int number) {
    return anyEdge(number, touched::get);
  }

  private boolean refersToItself(int number) {
    return anyEdge(number, part -> part == number);
  }

  private boolean allPartsExist(int number) {
    return !anyEdge(number, part -> !exists(part));
  }

  private boolean anyEdge(int number, IntPredicate test) {
    for (int i = graph.edgeCount(number) - 1; i >= 0; i--) {
      int part = graph.edge(number, i);
      if (part >= 0 && test.test(part)) {
        return true;
      }
    }
    return false;
  }

  private int needs(int number) {
    return graph.codec(number).needs(graph.edgeCount(number));
  }

  private boolean exists(int number) {
    return number < 0 || graph.objects[number] != null;
  }

  private Object objectAt(int number) {
    return Objects.requireNonNull(graph.objects[number]);
  }
}
