package dev.genet.internal.codec;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A message after the first pass: every length, class number and reference in it has been checked,
 * and no class has been loaded or object made. {@link #build} is the second pass.
 */
public final class Graph {
  /** In place of a node's number: what holds the roots. */
  static final int CALLER = Integer.MAX_VALUE;

  /** Each node's columns in {@link #table}. */
  private static final int START = 0;

  private static final int TYPE = 1;
  private static final int DATA = 2;
  private static final int FIRST_EDGE = 3;
  private static final int COLUMNS = 4;

  final Types types;
  final Handles handles;
  final Budget budget;
  final boolean untrusted;
  final Ints edges = new Ints();
  final @Nullable Object[] objects;

  /** In a reply, the request that it answers. Its nodes come first in the numbering. */
  final @Nullable Graph request;

  /** In the enclave, what the roots of a request are called. */
  Profiles.Root[] rootNames = {};

  private final Message message;
  private final Ints table = new Ints();
  private final int known;
  private final @Nullable Object[] roots;
  private final int[] rootNodes;
  private final Node node;
  private final Cursor lengths;

  /** The row of each node that this message holds, or -1. Empty if rows are node numbers. */
  private int[] rows = {};

  private int size;

  private Graph(
      Types types,
      Handles handles,
      Message message,
      int start,
      @Nullable Graph request,
      boolean untrusted) {
    this.types = types;
    this.handles = handles;
    this.message = message;
    this.request = request;
    this.untrusted = untrusted;
    known = request == null ? 0 : request.size;
    Cursor in = message.cursor().moveTo(start, message.size());
    roots = new Object[in.getLength()];
    rootNodes = new int[roots.length];
    node = new Node(this, message.cursor());
    lengths = message.cursor();
    budget = new Budget(this, message.size(), untrusted);
    parseRoots(in);
    parseNodes(in);
    objects = new Object[size];
  }

  /** In the enclave: checks the arguments of a call of {@code method}, from {@code start} on. */
  public static Graph ofRequest(
      Types types, Profiles profiles, int method, Handles handles, Message message, int start) {
    Graph graph = unchecked(types, handles, message, start);
    new ProfileCheck(graph, profiles, method, graph.rootNodes).run();
    graph.rootNames = profiles.roots[method];
    return graph;
  }

  static Graph unchecked(Types types, Handles handles, Message message, int start) {
    return new Graph(types, handles, message, start, null, true);
  }

  /** On the host: indexes a request that it encoded itself, whose objects it still has. */
  public static Graph ofSent(
      Types types, Handles handles, Message message, int start, List<Object> sent) {
    Graph graph = new Graph(types, handles, message, start, null, false);
    sent.toArray(graph.objects);
    return graph;
  }

  /** On the host: checks a reply, which may refer to and change the objects of a request. */
  public static Graph ofReply(
      Types types, Handles handles, Message reply, int start, @Nullable Graph request) {
    Graph graph = new Graph(types, handles, reply, start, request, false);
    for (int cell = TYPE; cell < graph.table.size(); cell += COLUMNS) {
      types.check(graph.table.get(cell), false);
    }
    if (request != null) {
      System.arraycopy(request.objects, 0, graph.objects, 0, request.size);
    }
    return graph;
  }

  /** Makes the objects, applies changes to those of the request, and returns the roots. */
  public @Nullable Object[] build() {
    if (table.size() > 0) {
      new Builder(this).run();
    }
    for (int i = 0; i < roots.length; i++) {
      if (rootNodes[i] >= 0) {
        roots[i] = objects[rootNodes[i]];
      }
    }
    return roots;
  }

  /** Complete once the graph is built. */
  public @Nullable Object[] roots() {
    return roots;
  }

  /** Tells taint tracking that the host knows these objects. */
  public void admit() {
    Secrecy.admit(objects);
  }

  /** For each node of a request, what refers to it first: the caller, or another node. */
  int[] firstHolders() {
    int[] holders = new int[size];
    for (int holder = size - 1; holder >= 0; holder--) {
      for (int edge = firstEdgeInRow(holder); edge < firstEdgeInRow(holder + 1); edge++) {
        if (edges.get(edge) >= 0) {
          holders[edges.get(edge)] = holder;
        }
      }
    }
    Arrays.stream(rootNodes).filter(root -> root >= 0).forEach(root -> holders[root] = CALLER);
    return holders;
  }

  /** Which of a holder's references, or of the roots, is the first to lead to a node. */
  int indexIn(int holder, int number) {
    int index = 0;
    while ((holder == CALLER ? rootNodes[index] : edge(holder, index)) != number) {
      index++;
    }
    return index;
  }

  int dataLength(int number) {
    Graph holder = holder(number);
    int data = holder.cell(number, DATA);
    return holder.lengths.moveTo(data - Integer.BYTES, data).getInt();
  }

  int size() {
    return size;
  }

  boolean isNew(int number) {
    return number >= known;
  }

  boolean isChanged(int number) {
    return number < known && row(number) >= 0;
  }

  int typeNumber(int number) {
    return holder(number).cell(number, TYPE);
  }

  Codec codec(int number) {
    return types.codec(typeNumber(number));
  }

  /** The node's latest state. The result is reused by the next call. */
  Node node(int number) {
    return holder(number).read(number, this);
  }

  /** A changed node as the request had it. */
  Node nodeBefore(int number) {
    return Objects.requireNonNull(request).read(number, this);
  }

  int edgeCount(int number) {
    Graph holder = holder(number);
    return holder.edgesEnd(number) - holder.cell(number, FIRST_EDGE);
  }

  /** In a request, a node's number is its row. */
  int typeInRow(int row) {
    return table.get(row * COLUMNS + TYPE);
  }

  /** Where a row's references begin in {@link #edges}, which is where those before it end. */
  int firstEdgeInRow(int row) {
    return row * COLUMNS < table.size() ? table.get(row * COLUMNS + FIRST_EDGE) : edges.size();
  }

  /** The number of the node referred to, or -1 for null. */
  int edge(int number, int index) {
    Graph holder = holder(number);
    return holder.edges.get(holder.cell(number, FIRST_EDGE) + index);
  }

  /** All of a request's node, from its class number on. */
  Cursor bytesOf(int number) {
    // A node of a request starts with one byte that says it is new.
    int end = number + 1 < size ? cell(number + 1, START) - 1 : message.size();
    return message.cursor().moveTo(cell(number, START), end);
  }

  private Graph holder(int number) {
    return request != null && row(number) < 0 ? request : this;
  }

  private Node read(int number, Graph holderOfObjects) {
    int data = cell(number, DATA);
    int length = dataLength(number);
    int first = cell(number, FIRST_EDGE);
    return node.moveTo(data, data + length, first, edgesEnd(number) - first, holderOfObjects);
  }

  private int row(int number) {
    return rows.length > 0 ? rows[number] : number - known;
  }

  private int cell(int number, int column) {
    return table.get(row(number) * COLUMNS + column);
  }

  private int edgesEnd(int number) {
    return firstEdgeInRow(row(number) + 1);
  }

  private void parseRoots(Cursor in) {
    for (int i = 0; i < roots.length; i++) {
      int tag = in.getByte();
      rootNodes[i] = tag == Encoder.NODE_ROOT ? in.getCount() : -1;
      if (tag >= Encoder.FIRST_PRIMITIVE_ROOT) {
        roots[i] = Primitive.numbered(tag - Encoder.FIRST_PRIMITIVE_ROOT).read(in);
      }
    }
  }

  private void parseNodes(Cursor in) {
    Ints changed = new Ints();
    int highest = -1;
    for (int root : rootNodes) {
      highest = Math.max(highest, root);
    }
    size = known;
    while (in.remaining() > 0) {
      int header = in.getCount();
      if (header != Encoder.NEW_NODE) {
        if (header > known || size > known) {
          throw Refusal.malformed("a change is out of place");
        }
        changed.add(header - 1);
      } else if (size++ == types.boundary.objectLimit) {
        throw Refusal.overObjectLimit(types.boundary.objectLimit);
      }
      table.add(in.position());
      table.add(in.getCount());
      int length = in.getInt();
      table.add(in.position());
      in.skip(length);
      table.add(edges.size());
      for (int count = in.getLength(); count > 0; count--) {
        int target = in.getCount() - 1;
        highest = Math.max(highest, target);
        edges.add(target);
      }
    }
    if (highest >= size) {
      throw Refusal.malformed("a reference leads nowhere");
    }
    if (changed.size() > 0) {
      rows = new int[size];
      Arrays.setAll(rows, number -> number < known ? -1 : number - known + changed.size());
      for (int row = 0; row < changed.size(); row++) {
        rows[changed.get(row)] = row;
      }
    }
  }
}
