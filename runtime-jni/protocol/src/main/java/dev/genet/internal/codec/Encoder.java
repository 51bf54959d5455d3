package dev.genet.internal.codec;

import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Writes values and all they reach, breadth first, numbering objects as it meets them. A message is
 * its roots, the data of its nodes and then their outline; docs/formats.md gives the bytes.
 */
public final class Encoder implements NodeWriter {
  static final int NULL_ROOT = 0;
  static final int NODE_ROOT = 1;
  static final int FIRST_PRIMITIVE_ROOT = 2;

  /** The cells of a node in the outline. Its references follow them. */
  static final int TYPE = 0;

  static final int LENGTH = 1;
  static final int EDGE_COUNT = 2;
  static final int EDGES = 3;

  private static final int LONGEST_PATH_SHOWN = 6;

  private final Types types;
  private final Handles handles;
  final Message out;

  /** Where its values begin in the message. */
  final int start;

  final Numbering objects;
  private final Ints outline;
  private final Ints parents;

  /** With taint on: which reference of its parent, or which root, led to each object. */
  private final Ints places = new Ints();

  /** Where the references of the current node begin in the outline. */
  private int firstEdge;

  private IntFunction<String> rootNames = index -> "argument " + (index + 1);
  private int currentRoot;

  /** The label of the secret that stopped the message, and its place in the current node. */
  private int secretLabel;

  private int secretPlace;
  @Nullable Graph request;

  /** In the enclave, the objects of the open calls. */
  @Nullable Links links;

  /** How many of the request's nodes it sends again. */
  int changes;

  private @Nullable IntPredicate linked;
  private @Nullable IntPredicate skipped;
  private boolean dropsTransients;
  private @Nullable Predicate<Object> keepsMessage;
  private boolean namesUnlisted;
  private boolean borrowsArrays;
  private boolean generalizesExceptions;
  private Guide.@Nullable Route route;
  private int current = -1;

  /** The constants among the new objects, and the node of each. */
  private final Ints constants = new Ints();

  private final Ints constantNodes = new Ints();

  private @Nullable BitSet unreadyConstants;

  public Encoder(Types types, Handles handles, Message out) {
    this(types, handles, new Workspace(out));
  }

  public Encoder(Types types, Handles handles, Workspace workspace) {
    this.types = types;
    this.handles = handles;
    out = workspace.message;
    start = out.size();
    objects = workspace.objects;
    outline = workspace.outline;
    parents = workspace.parents;
  }

  /** Makes this a reply: the request's objects keep their numbers, and their changes are sent. */
  public Encoder replyingTo(@Nullable Graph decodedRequest) {
    request = decodedRequest;
    return this;
  }

  /** In the enclave: writes the objects of these calls so that {@link Links} can name them. */
  public Encoder linking(@Nullable Links openCalls) {
    links = openCalls;
    return this;
  }

  /** Of the request's linked nodes, it leaves out only the {@code unchanged}, even if mended. */
  Encoder skipping(IntPredicate linkedNodes, IntPredicate unchanged) {
    linked = linkedNodes;
    skipped = unchanged;
    return this;
  }

  /**
   * For a message that is sent, or {@linkplain Message#settle settled}, before the application goes
   * on.
   */
  public Encoder borrowingArrays(boolean on) {
    borrowsArrays = on;
    return this;
  }

  /** For the path of a secret. */
  public Encoder namingRoots(IntFunction<String> names) {
    rootNames = names;
    return this;
  }

  /** Sends the name of a class that has no number, so that the enclave can refuse it by path. */
  public Encoder namingUnlistedClasses() {
    namesUnlisted = true;
    return this;
  }

  /** On the host: lets the objects stay there that the enclave takes stubs for. */
  public Encoder along(Guide.@Nullable Route paths) {
    route = paths;
    return this;
  }

  /** Leaves behind what an exception holds in transient fields, as serialization would. */
  public Encoder droppingTransients() {
    dropsTransients = true;
    return this;
  }

  /**
   * On the host: an exception of a class that cannot enter goes as its nearest superclass that can.
   */
  public Encoder generalizingExceptions(boolean on) {
    generalizesExceptions = on;
    return this;
  }

  /** Lets exceptions, which often quote their input, cross only without their messages. */
  public Encoder withholdingMessages(Predicate<Object> except) {
    keepsMessage = except;
    return this;
  }

  /** Throws a {@link Refusal} that says what cannot cross. */
  public Encoder encode(@Nullable Object... roots) {
    try {
      out.putCount(roots.length);
      for (; currentRoot < roots.length; currentRoot++) {
        int root = out.size();
        requireClean(Secrecy.labelOf(roots[currentRoot]), SecretPath.DATA);
        writeRoot(roots[currentRoot]);
        requireClean(out.labelFrom(root), SecretPath.DATA);
      }
      writeNodes();
      return this;
    } catch (Refusal e) {
      throw secretLabel != 0 ? Refusal.ofSecret(pathOfSecret(), secretLabel) : e.at(path());
    } catch (Exception | StackOverflowError e) {
      Throwable cause = Refusal.causeOf(e);
      throw new Refusal(
          "reading it threw " + cause.getClass().getName() + path() + " [GEN626]", cause);
    } finally {
      Secrecy.echo(false);
    }
  }

  @Override
  public Message data() {
    return out;
  }

  @Override
  public void reference(@Nullable Object value) {
    requireClean(Secrecy.labelOf(value), edgesSoFar());
    outline.add(value == null ? -1 : numberOf(value));
  }

  @Override
  public void transientReference(Object holder, @Nullable Object value) {
    boolean dropped =
        dropsTransients && isInNewObject() && (holder instanceof Throwable || !canCross(value));
    requireClean(Secrecy.labelOf(value), edgesSoFar());
    reference(dropped ? null : value);
  }

  @Override
  public Types types() {
    return types;
  }

  @Override
  public Handles handles() {
    return handles;
  }

  @Override
  public boolean borrowsArrays() {
    return borrowsArrays && isInNewObject();
  }

  @Override
  public boolean withholdsMessages() {
    return keepsMessage != null
        && isInNewObject()
        && !keepsMessage.test(objects.get(current))
        && !isHostsOwn();
  }

  private boolean isHostsOwn() {
    Link link = links == null ? null : links.of(objects.get(current));
    return link != null && link.isHostsOwn();
  }

  /** Whether a callback has given the host a later state of the current node than the request's. */
  private boolean wasShown() {
    Link link = links == null || links.request != request ? null : links.used(current);
    return link != null && link.shown;
  }

  private boolean isInNewObject() {
    return request == null || current >= request.size();
  }

  private boolean canCross(@Nullable Object value) {
    return value == null || types.numberOrNone(value.getClass()) >= 0;
  }

  private void writeRoot(@Nullable Object root) {
    if (root == null) {
      out.putByte(NULL_ROOT);
      return;
    }
    Primitive primitive = Primitive.of(root.getClass());
    if (primitive == null) {
      int number = numberOf(root);
      out.putByte(NODE_ROOT).putCount(number);
      if (route != null) {
        route.placeRoot(number, currentRoot);
      }
    } else {
      primitive.write(root, out.putByte(FIRST_PRIMITIVE_ROOT + primitive.ordinal()));
    }
  }

  private int edgesSoFar() {
    return outline.size() - firstEdge;
  }

  private void writeNodes() throws Exception {
    int dataStart = out.putInt(0).size();
    outline.add(0);
    int known = request == null ? 0 : request.size();
    changes = request == null ? 0 : writeChanges(request);
    for (current = known; current < objects.size(); current++) {
      writeNew(objects.get(current));
    }
    if (outline.size() == 1) {
      out.truncate(dataStart - Integer.BYTES);
      return;
    }
    outline.values[0] = changes + current - known;
    for (int i = 0; i < constants.size(); i++) {
      outline.add(constantNodes.get(i));
      outline.add(constants.get(i));
    }
    out.overwriteInt(dataStart - Integer.BYTES, out.size() - dataStart);
    Primitive.INT.writeAll(outline.values, outline.size(), out);
  }

  /** Returns how many there were. */
  private int writeChanges(Graph before) throws Exception {
    Secrecy.echo(true);
    int count = 0;
    Set<Object> leftAlone =
        before.baseline == null ? Collections.emptySet() : before.baseline.leftAlone();
    byte[] writes = NodeEffects.writesIn(before);
    for (current = 0; current < before.size(); current++) {
      Codec codec = before.codec(current);
      Object object = Objects.requireNonNull(before.objects[current]);
      boolean shown = wasShown();
      // That a secret equals what it overwrote is a secret too.
      if (!shown
          && (!codec.isMutable()
              || (writes != null && !NodeEffects.mayWrite(before, writes, current))
              || (leftAlone.contains(object) && (linked == null || !linked.test(current)))
              || (!Secrecy.mayHoldLabels(object)
                  && codec.isSurelyUnchanged(object, before.node(current)))
              || (skipped != null && skipped.test(current)))) {
        continue;
      }
      int data = out.size();
      int cell = outline.size();
      outline.add(~current);
      writeNode(object, before.typeNumber(current), codec);
      if (!shown && isAsWritten(before.node(current), data)) {
        out.truncate(data);
        outline.truncate(cell);
      } else {
        count++;
      }
    }
    Secrecy.echo(false);
    return count;
  }

  /** Whether a node of the request equals the last one, whose data begin at {@code data}. */
  private boolean isAsWritten(Node before, int data) {
    if (before.references() != edgesSoFar()) {
      return false;
    }
    for (int i = 0; i < before.references(); i++) {
      if (before.target(i) != outline.get(firstEdge + i)) {
        return false;
      }
    }
    return before.data.matches(out.cursor().moveTo(data, out.size()));
  }

  private void writeNew(Object value) throws Exception {
    Flows flows = types.flows;
    Object standIn = flows == null ? null : flows.standInFor(value);
    if (flows != null && standIn != null) {
      int flow = flows.typeOf(standIn, types);
      writeNode(standIn, flow, types.codec(flow));
      return;
    }
    int type = route == null ? -1 : route.stubOf(current, value);
    if (route != null && type >= 0) {
      int data = beginNode(type);
      ((StubCodec) types.codec(type)).write(value, route.ruleOf(current, type), this);
      endNode(data);
      return;
    }
    Class<?> own = value.getClass();
    Class<?> sent =
        generalizesExceptions && value instanceof Throwable ? types.enteringAs(own) : own;
    try {
      type = links == null ? -1 : links.mutableTypeOf(value);
      type = type >= 0 ? type : types.numberOf(sent);
    } catch (Refusal e) {
      if (!namesUnlisted) {
        throw e;
      }
      writeUnlisted(
          value instanceof Enum ? ((Enum<?>) value).getDeclaringClass() : value.getClass());
      return;
    }
    writeNode(value, type, types.codec(type));
    if (sent == own && !types.boundary.constants.isEmpty()) {
      noteIfConstant(value);
    }
  }

  private void noteIfConstant(Object value) throws ReflectiveOperationException {
    if (unreadyConstants == null) {
      unreadyConstants = new BitSet(0);
    }
    types.findConstants(value, unreadyConstants, constants);
    while (constantNodes.size() < constants.size()) {
      constantNodes.add(current);
    }
  }

  private void writeUnlisted(Class<?> type) {
    int data = beginNode(Types.UNLISTED);
    out.putText(type.getTypeName())
        .putText(Types.obstacleTo(type))
        .putText(Types.callbackTypeOf(type));
    endNode(data);
  }

  private void writeNode(Object value, int type, Codec codec) throws Exception {
    int data = beginNode(type);
    codec.write(value, this);
    requireClean(out.labelFrom(data), SecretPath.DATA);
    endNode(data);
    if (route != null) {
      route.follow(current, type, outline.values, firstEdge, edgesSoFar());
    }
  }

  /** Returns where its data begin. */
  private int beginNode(int type) {
    outline.add(type);
    outline.add(0);
    outline.add(0);
    firstEdge = outline.size();
    return out.size();
  }

  private void endNode(int data) {
    outline.values[firstEdge - EDGES + LENGTH] = out.size() - data;
    outline.values[firstEdge - EDGES + EDGE_COUNT] = edgesSoFar();
    out.requireRoom((long) outline.size() * Integer.BYTES);
  }

  private int numberOf(Object value) {
    // Most replies refer to nothing, so the request's objects are only indexed on demand.
    if (request != null && objects.size() < request.size()) {
      for (int i = 0; i < request.size(); i++) {
        objects.append(Objects.requireNonNull(request.objects[i]));
        noteOrigin(-1);
      }
    }
    int count = objects.size();
    int number = objects.numberOf(value);
    if (number == count) {
      if (count == types.boundary.objectLimit) {
        throw Refusal.overObjectLimit(types.boundary.objectLimit);
      }
      noteOrigin(current);
    }
    return number;
  }

  private void noteOrigin(int parent) {
    parents.add(parent);
    if (Secrecy.isOn()) {
      places.add(parent < 0 ? currentRoot : edgesSoFar());
    }
  }

  private void requireClean(int label, int place) {
    if (label != 0) {
      secretLabel = label;
      secretPlace = place;
      throw new Refusal("it is secret");
    }
  }

  private String pathOfSecret() {
    if (current < 0) {
      return rootNames.apply(currentRoot);
    }
    SecretPath path = new SecretPath(types);
    path.endAt(objectAt(current), secretPlace);
    int node = current;
    for (; request == null || node >= request.size(); node = parents.get(node)) {
      if (parents.get(node) < 0) {
        return path.from(rootNames.apply(places.get(node)));
      }
      path.prepend(objectAt(parents.get(node)), places.get(node), objectAt(node));
    }
    int[] holders = request.firstHolders();
    for (; holders[node] != Graph.CALLER; node = holders[node]) {
      path.prepend(objectAt(holders[node]), request.indexIn(holders[node], node), objectAt(node));
    }
    return path.from(request.rootNames[request.indexIn(Graph.CALLER, node)].name);
  }

  private Object objectAt(int number) {
    return request != null && number < request.size()
        ? Objects.requireNonNull(request.objects[number])
        : objects.get(number);
  }

  private String path() {
    Deque<String> holders = new ArrayDeque<>();
    int holder = current >= 0 && current < parents.size() ? parents.get(current) : -1;
    for (; holder >= 0 && holders.size() < LONGEST_PATH_SHOWN; holder = parents.get(holder)) {
      holders.addFirst(objects.get(holder).getClass().getTypeName());
    }
    return holders.isEmpty() ? "" : " (reached through " + String.join(" > ", holders) + ")";
  }
}
