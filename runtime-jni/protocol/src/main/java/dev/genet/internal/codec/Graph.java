package dev.genet.internal.codec;

import static dev.genet.internal.codec.Encoder.EDGES;
import static dev.genet.internal.codec.Encoder.EDGE_COUNT;
import static dev.genet.internal.codec.Encoder.LENGTH;
import static dev.genet.internal.codec.Encoder.TYPE;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Effect;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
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

  private static final int LARGE_BYTES = 1 << 16;

  final Types types;
  final Handles handles;
  final boolean untrusted;
  final @Nullable Object[] objects;

  /** For each root, its node or -1. */
  final int[] rootNodes;

  /** In the enclave, the bits of the callee's effects on each root. Null if it may do anything. */
  byte @Nullable [] effects;

  /** The cells of all nodes, as {@link Encoder} lays them out. */
  int[] outline = Ints.NONE;

  /** Whether a node refers to one that is not after it, other than a leaf. */
  boolean refersBack;

  /** In the enclave, what the roots of a request are called. */
  Profiles.Root[] rootNames = {};

  /** Whether it is a request, whose objects are compared with their nodes afterwards. */
  boolean awaitsReply;

  /** What mending made of a request's objects. */
  @Nullable Baseline baseline;

  /** Where its {@link Links} begin in the outline, which they end. */
  int firstLink;

  /** In the enclave, those that an answer has passed. */
  ProfileCheck @Nullable [] checks;

  private final Message message;
  private @Nullable BitSet adopted;

  /** In a reply, how many nodes its request had. They come first in the numbering. */
  private final int known;

  private final @Nullable Object[] roots;
  private final Node node;
  private @Nullable Budget budget;

  /** Where the pairs of a node and a constant begin in the outline. */
  private int firstConstant;

  /** For each node, one more than the constant that its sender says it is. Empty if none is. */
  private int[] constants = Ints.NONE;

  /** For each row, where its node begins in the outline, and then where its data do. */
  private int[] table = Ints.NONE;

  private int rowCount;

  /**
   * The request, if this changes that or is an answer that refers to it. Otherwise its nodes are
   * leaves.
   */
  private @Nullable Graph request;

  /** In a reply with changes: the row of each of the request's nodes, or -1. */
  private int[] rows = Ints.NONE;

  private boolean refersToRequest;

  /** In an answer: the size of its call, whose objects are paid for too. */
  private long bytesOfCall;

  /** In the enclave: pairs of a stub's node, and a rule that permits it. */
  private final Ints stubs = new Ints();

  private int changes;
  private int size;

  private Graph(
      Types types, Handles handles, Message message, int start, int known, boolean untrusted) {
    this.types = types;
    this.handles = handles;
    this.message = message;
    this.known = known;
    this.untrusted = untrusted;
    Cursor in = message.cursor().moveTo(start, message.size());
    roots = new Object[in.getLength()];
    rootNodes = new int[roots.length];
    size = known;
    parseRoots(in);
    if (in.remaining() > 0) {
      parseNodes(in);
    }
    for (int root : rootNodes) {
      requireNode(root, size);
      refersToRequest |= root >= 0 && root < known;
    }
    node = new Node(this, in);
    objects = new Object[size];
  }

  /** In the enclave: checks the arguments of a call of {@code method}, from {@code start} on. */
  public static Graph ofRequest(
      Types types, Profiles profiles, int method, Handles handles, Message message, int start) {
    Graph graph = unchecked(types, handles, message, start);
    graph.rootNames = profiles.roots[method];
    ProfileCheck check = new ProfileCheck(graph, profiles, profiles.roots[method]);
    check.run();
    graph.keepPermittedConstants(check);

    return graph;
  }

  /**
   * In the enclave: checks the host's answer to a call of a stub, which may refer to and change the
   * objects of that call.
   *
   * @param expected one for each rule that holds for the stub
   */
  public static Graph ofAnswer(
      Types types,
      Profiles profiles,
      List<Expected> expected,
      Handles handles,
      Message answer,
      int start,
      @Nullable Encoder sent) {
    Graph graph =
        new Graph(types, handles, answer, start, sent == null ? 0 : sent.objects.size(), true);
    if (sent != null) {
      graph.bytesOfCall = sent.out.size();
      sent.objects.copyTo(graph.objects);
      if (graph.changesRequest() || graph.refersToRequest) {
        graph.request = new Graph(types, handles, sent.out, sent.start, 0, false);
      }
    }
    ProfileCheck[] checks = new ProfileCheck[expected.size()];
    for (int i = 0; i < checks.length; i++) {
      if (i > 0) {
        ProfileCheck.chargeAnother(graph);
      }
      checks[i] = new ProfileCheck(graph, profiles, new Profiles.Root[] {expected.get(i).outcome});
      checks[i].runOnAnswer(expected.get(i));
    }
    graph.keepPermittedConstants(checks);
    graph.checks = checks;

    return graph;
  }

  /** What this side has just encoded, with its objects. */
  static Graph writtenBy(Encoder written) {
    Graph request = written.request;
    int known = request == null ? 0 : request.size();
    Graph graph =
        new Graph(written.types(), written.handles(), written.out, written.start, known, false);
    graph.request = request;
    if (request != null) {
      System.arraycopy(request.objects, 0, graph.objects, 0, known);
    }
    written.objects.copyTo(graph.objects);
    return graph;
  }

  static Graph unchecked(Types types, Handles handles, Message message, int start) {
    Graph graph = new Graph(types, handles, message, start, 0, true);
    graph.awaitsReply = true;
    return graph;
  }

  /** On the host: checks a reply, which may refer to and change the objects of a request. */
  public static Graph ofReply(
      Types types, Handles handles, Message reply, int start, @Nullable Encoder sent) {
    int known = sent == null ? 0 : sent.objects.size();
    Graph graph = new Graph(types, handles, reply, start, known, false);
    for (int row = 0; row < graph.rowCount; row++) {
      types.check(graph.typeInRow(row), false);
    }
    if (sent != null) {
      sent.objects.copyTo(graph.objects);
      if (graph.changesRequest()) {
        graph.request = new Graph(types, handles, sent.out, sent.start, 0, false);
      }
    }
    return graph;
  }

  /** On the host: checks the arguments of a callback, which are compared when it has run. */
  public static Graph ofCallback(Types types, Handles handles, Message call, int start) {
    Graph graph = ofReply(types, handles, call, start, null);
    graph.awaitsReply = true;
    return graph;
  }

  /** Makes the objects, applies changes to those of the request, and returns the roots. */
  public @Nullable Object[] build() {
    return build(null);
  }

  @Nullable Object[] build(Builder.@Nullable Patcher patcher) {
    try {
      for (int i = 0; i < stubs.size(); i += 2) {
        int number = stubs.get(i);
        objects[number] = makeStub(number, stubs.get(i + 1));
      }
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new Refusal(
          "a stub cannot be made: " + types.quote(Refusal.causeOf(e)) + " [GEN626]", e);
    }
    if (rowCount > 0) {
      new Builder(this, patcher).run();
    }
    for (int i = 0; i < roots.length; i++) {
      if (rootNodes[i] >= 0) {
        roots[i] = objects[rootNodes[i]];
      }
    }
    return roots;
  }

  /**
   * Whether nothing will compare a new array with its node, after the application may have changed
   * it.
   */
  boolean givesArraysAway() {
    return !hasLinks() && (!awaitsReply || (effects != null && !Effect.WRITES.isAmong(effects)));
  }

  /** Before anything but its callee may change its arrays. */
  void keepOwnBytes() {
    message.settle();
  }

  public boolean hasLinks() {
    return firstLink < outline.length;
  }

  /** Once it has been checked: lets an object that exists stand for a new node and its parts. */
  void adopt(int number, Object own) {
    if (adopted == null) {
      adopted = new BitSet(0);
    }
    adopted.set(number);
    objects[number] = own;
    outline[table[2 * row(number)] + EDGE_COUNT] = 0;
  }

  boolean isAdopted(int number) {
    return adopted != null && adopted.get(number);
  }

  /** Says that a path permits a stub by a rule. It is made once all of the message has passed. */
  void permitStub(int number, int rule) {
    stubs.add(number);
    stubs.add(rule);
  }

  private Object makeStub(int number, int rule) throws ReflectiveOperationException {
    Object stub = ((StubCodec) codec(number)).create(node(number), rule);
    return types.flows == null ? stub : types.flows.forStub(stub, rule, rootsTo(number));
  }

  /** The root that is this node, or else all of a request. */
  Profiles.Root[] rootsTo(int number) {
    for (int root = 0; root < rootNames.length; root++) {
      if (rootNodes[root] == number) {
        return new Profiles.Root[] {rootNames[root]};
      }
    }
    return rootNames;
  }

  /** -1 for null, and for a box. */
  int rootNode(int root) {
    return rootNodes[root];
  }

  /** The call that this answers, if it refers to that. */
  Graph request() {
    return Objects.requireNonNull(request);
  }

  /** Spares the reply a comparison of what the callee cannot write. */
  public void limitChangesTo(byte[] effectsOnRoots) {
    effects = effectsOnRoots;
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
      for (int index = 0; index < edgesInRow(holder); index++) {
        if (edge(holder, index) >= 0) {
          holders[edge(holder, index)] = holder;
        }
      }
    }
    for (int root : rootNodes) {
      if (root >= 0) {
        holders[root] = CALLER;
      }
    }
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

  boolean needsMending() {
    return types.mends || constants.length > 0;
  }

  boolean needsMending(int newNumber) {
    return constantAt(newNumber) >= 0 || types.traitsOf(typeNumber(newNumber)).needsMending();
  }

  /** The constant that a node is said to be, and may be, or -1. */
  int constantAt(int number) {
    return constants.length == 0 ? -1 : constants[number] - 1;
  }

  /** Any other stays a copy. */
  private void keepPermittedConstants(ProfileCheck... checks) {
    Arrays.fill(constants, 0);
    for (int cell = firstConstant; cell < firstLink; cell += 2) {
      boolean permitted = true;
      for (ProfileCheck check : checks) {
        permitted &= check.permits(outline[cell], outline[cell + 1]);
      }
      if (permitted) {
        constants[outline[cell]] = outline[cell + 1] + 1;
      }
    }
  }

  /** Those of the message, and of the request that it changes. */
  List<@Nullable Object> allRoots() {
    List<@Nullable Object> all = new ArrayList<>();
    for (int[] nodes : new int[][] {rootNodes, request == null ? Ints.NONE : request.rootNodes}) {
      for (int root : nodes) {
        all.add(root < 0 ? null : objects[root]);
      }
    }
    return all;
  }

  boolean isLarge() {
    return message.size() > LARGE_BYTES;
  }

  /** For a refusal, also where making the node's codec is what failed. */
  String objectClassName(int number) {
    return isNew(number) || request != null
        ? types.describe(typeNumber(number))
        : Objects.requireNonNull(objects[number]).getClass().getTypeName();
  }

  int dataLength(int number) {
    return holder(number).cell(number, LENGTH);
  }

  Budget budget() {
    if (budget == null) {
      budget = new Budget(this, message.size() + bytesOfCall, untrusted);
    }
    return budget;
  }

  int firstNew() {
    return known;
  }

  boolean changesRequest() {
    return changes > 0;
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
    int row = holder.row(number);
    return row < 0 ? 0 : holder.edgesInRow(row);
  }

  /** In a request, a node's number is its row. */
  int typeInRow(int row) {
    return outline[table[2 * row] + TYPE];
  }

  /** Where a row's references begin in the outline. */
  int firstEdgeInRow(int row) {
    return table[2 * row] + EDGES;
  }

  int edgesInRow(int row) {
    return outline[table[2 * row] + EDGE_COUNT];
  }

  /** The number of the node referred to, or -1 for null. */
  int edge(int number, int index) {
    return holder(number).cell(number, EDGES + index);
  }

  private Graph holder(int number) {
    return request != null && row(number) < 0 ? request : this;
  }

  /** The result is reused by the next call. */
  Node nodeInRow(int row, Graph holderOfObjects) {
    int cell = table[2 * row];
    int data = table[2 * row + 1];
    return node.moveTo(
        data,
        data + outline[cell + LENGTH],
        cell + EDGES,
        outline[cell + EDGE_COUNT],
        holderOfObjects);
  }

  private Node read(int number, Graph holderOfObjects) {
    return nodeInRow(row(number), holderOfObjects);
  }

  private int row(int number) {
    return number >= known ? number - known + changes : changes > 0 ? rows[number] : -1;
  }

  private int cell(int number, int column) {
    return outline[table[2 * row(number)] + column];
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
    int dataBytes = in.getInt();
    int data = in.position();
    in.skip(dataBytes);
    int dataEnd = in.position();
    int[] cells = new int[in.remaining() / Integer.BYTES];
    Primitive.INT.readAll(in, cells, cells.length);
    if (in.remaining() > 0
        || cells.length == 0
        || cells[0] < 0
        || cells[0] > cells.length / EDGES) {
      throw outlineIsWrong();
    }
    outline = cells;
    rowCount = cells[0];
    table = new int[2 * rowCount];
    int cell = 1;
    int highest = -1;
    for (int row = 0; row < rowCount; row++) {
      if (cell < cells.length && cells[cell] < 0) {
        placeChange(~cells[cell++], row);
      } else if (size++ >= types.boundary.objectLimit) {
        throw Refusal.overObjectLimit(types.boundary.objectLimit);
      }
      int cellsLeft = cells.length - cell - EDGES;
      if (cellsLeft < 0
          || cells[cell + TYPE] < 0
          || !isAtMost(cells[cell + LENGTH], dataEnd - data)
          || !isAtMost(cells[cell + EDGE_COUNT], cellsLeft)) {
        throw outlineIsWrong();
      }
      table[2 * row] = cell;
      table[2 * row + 1] = data;
      data += cells[cell + LENGTH];
      int end = cell + EDGES + cells[cell + EDGE_COUNT];
      for (cell += EDGES; cell < end; cell++) {
        int target = cells[cell];
        if (target >= size) {
          highest = Math.max(highest, target);
        } else {
          requireNode(target, size);
          refersToRequest |= target >= 0 && target < known;
          refersBack |= target >= known && edgesInRow(row(target)) > 0;
        }
      }
    }
    if ((cells.length - cell) % 2 != 0 || data != dataEnd) {
      throw outlineIsWrong();
    }
    requireNode(highest, size);
    parseConstants(cell);
  }

  private void parseConstants(int start) {
    firstConstant = start;
    parseLinks(start);
    constants = start < firstLink ? new int[size] : Ints.NONE;
    for (int cell = start; cell < firstLink; cell += 2) {
      int number = outline[cell];
      if (number < known
          || number >= size
          || !isAtMost(outline[cell + 1], types.boundary.constants.size() - 1)) {
        throw outlineIsWrong();
      }
      constants[number] = outline[cell + 1] + 1;
    }
  }

  /** They follow the constants, in the order of their nodes. */
  private void parseLinks(int start) {
    firstLink = start;
    while (firstLink < outline.length && outline[firstLink] >= 0) {
      firstLink += 2;
    }
    for (int cell = firstLink, last = -1; cell < outline.length; cell += Links.CELLS) {
      if (outline.length - cell < Links.CELLS || ~outline[cell] <= last || ~outline[cell] >= size) {
        throw outlineIsWrong();
      }
      last = ~outline[cell];
    }
  }

  /** All changes come before the new nodes. */
  private void placeChange(int number, int row) {
    if (number >= known || size > known) {
      throw Refusal.malformed("a change is out of place");
    }
    if (row == 0) {
      rows = new int[known];
      Arrays.fill(rows, -1);
    }
    if (rows[number] >= 0) {
      throw Refusal.malformed("a change is out of place");
    }
    rows[number] = row;
    changes++;
  }

  private static boolean isAtMost(int untrusted, int most) {
    return untrusted >= 0 && untrusted <= most;
  }

  private static void requireNode(int untrustedNumber, int nodes) {
    if (untrustedNumber < -1 || untrustedNumber >= nodes) {
      throw Refusal.malformed("a reference leads nowhere");
    }
  }

  private static Refusal outlineIsWrong() {
    return Refusal.malformed("its outline does not fit its bytes");
  }
}
