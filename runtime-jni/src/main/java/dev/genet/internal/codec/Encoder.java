package dev.genet.internal.codec;

import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes values and all they reach, breadth first, numbering objects as it meets them. A message is
 * its roots and then its nodes; docs/formats.md gives the bytes.
 */
public final class Encoder implements NodeWriter {
  static final int NULL_ROOT = 0;
  static final int NODE_ROOT = 1;
  static final int FIRST_PRIMITIVE_ROOT = 2;
  static final int NEW_NODE = 0;

  private static final int LONGEST_PATH_SHOWN = 6;

  private final Types types;
  private final Handles handles;
  private final Message out;
  private final List<Object> objects = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>(4);
  private final Ints parents = new Ints();
  private final Ints references = new Ints();

  /** With taint on: which reference of its parent, or which root, led to each object. */
  private final Ints places = new Ints();

  private IntFunction<String> rootNames = index -> "argument " + (index + 1);
  private int currentRoot;

  /** The label of the secret that stopped the message, and its place in the current node. */
  private int secretLabel;

  private int secretPlace;
  private @Nullable Graph request;
  private boolean dropsTransients;
  private boolean withholdsMessages;
  private boolean namesUnlisted;
  private int current = -1;

  public Encoder(Types types, Handles handles, Message out) {
    this.types = types;
    this.handles = handles;
    this.out = out;
  }

  /** Makes this a reply: the request's objects keep their numbers, and their changes are sent. */
  public Encoder replyingTo(Graph decodedRequest) {
    request = decodedRequest;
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

  /** Leaves behind what an exception holds in transient fields, as serialization would. */
  public Encoder droppingTransients() {
    dropsTransients = true;
    return this;
  }

  /** Lets exceptions, which often quote their input, cross only without their messages. */
  public Encoder withholdingMessages() {
    withholdsMessages = true;
    return this;
  }

  /** Returns the objects by number. Throws a {@link Refusal} that says what cannot cross. */
  public List<Object> encode(@Nullable Object... roots) {
    try {
      out.putCount(roots.length);
      for (; currentRoot < roots.length; currentRoot++) {
        int start = out.size();
        requireClean(Secrecy.labelOf(roots[currentRoot]), SecretPath.DATA);
        writeRoot(roots[currentRoot]);
        requireClean(out.labelFrom(start), SecretPath.DATA);
      }
      int known = request == null ? 0 : writeChanges(request);
      for (current = known; current < objects.size(); current++) {
        out.putCount(NEW_NODE);
        writeNode(objects.get(current));
      }
      return objects;
    } catch (Refusal e) {
      throw secretLabel != 0 ? Refusal.ofSecret(pathOfSecret(), secretLabel) : e.at(path());
    } catch (Exception | StackOverflowError e) {
      throw new Refusal("reading it threw " + e.getClass().getName() + path(), e);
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
    requireClean(Secrecy.labelOf(value), references.size());
    references.add(value == null ? -1 : numberOf(value));
  }

  @Override
  public void transientReference(Object holder, @Nullable Object value) {
    boolean dropped =
        dropsTransients && isInNewObject() && (holder instanceof Throwable || !canCross(value));
    requireClean(Secrecy.labelOf(value), references.size());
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
  public boolean withholdsMessages() {
    return withholdsMessages && isInNewObject();
  }

  private boolean isInNewObject() {
    return request == null || current >= request.size();
  }

  private boolean canCross(@Nullable Object value) {
    try {
      return value == null || types.numberOf(value.getClass()) >= 0;
    } catch (Refusal e) {
      return false;
    }
  }

  private void writeRoot(@Nullable Object root) {
    if (root == null) {
      out.putByte(NULL_ROOT);
      return;
    }
    Primitive primitive = Primitive.of(root.getClass());
    if (primitive == null) {
      out.putByte(NODE_ROOT).putCount(numberOf(root));
    } else {
      primitive.write(root, out.putByte(FIRST_PRIMITIVE_ROOT + primitive.ordinal()));
    }
  }

  private int writeChanges(Graph before) throws Exception {
    Secrecy.echo(true);
    for (current = 0; current < before.size(); current++) {
      Codec codec = before.codec(current);
      Object object = Objects.requireNonNull(before.objects[current]);
      // That a secret equals what it overwrote is a secret too.
      if (!codec.isMutable()
          || (!Secrecy.mayHoldLabels(object)
              && codec.isSurelyUnchanged(object, before.node(current)))) {
        continue;
      }
      int start = out.size();
      int body = out.putCount(current + 1).size();
      writeNode(object, before.typeNumber(current));
      if (before.bytesOf(current).matches(out.cursor().moveTo(body, out.size()))) {
        out.truncate(start);
      }
    }
    Secrecy.echo(false);
    return before.size();
  }

  private void writeNode(Object value) throws Exception {
    int type;
    try {
      type = types.numberOf(value.getClass());
    } catch (Refusal e) {
      if (!namesUnlisted) {
        throw e;
      }
      writeUnlisted(
          value instanceof Enum ? ((Enum<?>) value).getDeclaringClass() : value.getClass());
      return;
    }
    writeNode(value, type);
  }

  private void writeUnlisted(Class<?> type) {
    int dataStart = out.putCount(Types.UNLISTED).putInt(0).size();
    out.putText(type.getTypeName()).putText(Types.obstacleTo(type));
    out.overwriteInt(dataStart - Integer.BYTES, out.size() - dataStart);
    out.putCount(0);
  }

  private void writeNode(Object value, int type) throws Exception {
    references.clear();
    int dataStart = out.putCount(type).putInt(0).size();
    types.codec(type).write(value, this);
    requireClean(out.labelFrom(dataStart), SecretPath.DATA);
    out.overwriteInt(dataStart - Integer.BYTES, out.size() - dataStart);
    out.putCount(references.size());
    for (int i = 0; i < references.size(); i++) {
      out.putCount(references.get(i) + 1);
    }
  }

  private int numberOf(Object value) {
    // Most replies refer to nothing, so the request's objects are only indexed on demand.
    for (int i = objects.size(); request != null && i < request.size(); i++) {
      add(Objects.requireNonNull(request.objects[i]), -1);
    }
    Integer number = numbers.get(value);
    return number != null ? number : add(value, current);
  }

  private int add(Object value, int parent) {
    if (objects.size() == types.boundary.objectLimit) {
      throw Refusal.overObjectLimit(types.boundary.objectLimit);
    }
    numbers.putIfAbsent(value, objects.size());
    objects.add(value);
    parents.add(parent);
    if (Secrecy.isOn()) {
      places.add(parent < 0 ? currentRoot : references.size());
    }
    return objects.size() - 1;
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
