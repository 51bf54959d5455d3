package dev.genet.internal.codec;

import dev.genet.internal.wire.Effect;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * On the host: rewrites a message with {@link Links} as the reply to a request that has the host's
 * objects as they last crossed. {@link CopyBack} then merges the enclave's changes with the host's.
 */
public final class Rebase {
  /** An object that the host has. */
  private static final class Known {
    final Object object;
    final int type;
    final @Nullable State agreed;
    int number = -1;

    Known(Object object, int type, @Nullable State agreed) {
      this.object = object;
      this.type = type;
      this.agreed = agreed;
    }
  }

  /**
   * The request that was never sent. Its roots are {@link #extraRoots}, and then the real one's.
   */
  public final Encoder base;

  public final Graph reply;
  public final int extraRoots;

  /** For each node of the message. */
  final @Nullable Link[] links;

  private final Graph message;
  private final HostLinks table;
  private final Types types;
  private final @Nullable Known[] known;
  private final BitSet asTheyCame = new BitSet(0);
  private final BitSet changed = new BitSet(0);
  private final int[] numbers;
  private final IdentityHashMap<Object, Known> byObject = new IdentityHashMap<>();
  private final List<Known> order = new ArrayList<>();

  /** {@code replies} says whether the message is the reply to the call of {@code table}. */
  public Rebase(Graph message, HostLinks table, boolean replies) {
    this.message = message;
    this.table = table;
    types = message.types;
    links = new Link[message.size()];
    known = new Known[message.size()];
    numbers = new int[message.size()];
    findKnown();
    for (int node = 0; node < known.length; node++) {
      changed.set(node, isChanged(node));
    }
    int[] realRoots = replies ? table.request.rootNodes : Ints.NONE;
    Ints roots = numberKnown(realRoots);
    extraRoots = roots.size() - realRoots.length;
    Workspace workspace = new Workspace(new Message(Integer.MAX_VALUE));
    base = new Encoder(types, message.handles, workspace);
    order.forEach(one -> workspace.objects.append(one.object));
    if (replies || !changed.isEmpty()) {
      writeBase(roots, workspace.message);
    }
    reply = Graph.ofReply(types, message.handles, writeReply(), 0, base);
    reply.awaitsReply = message.awaitsReply;
  }

  /** The effects on the roots of {@link #base}, given those on the real request's. */
  public byte[] effects(byte[] ofRequest) {
    byte[] all = new byte[extraRoots + ofRequest.length];
    Arrays.fill(all, 0, extraRoots, (byte) Effect.WRITES.bit());
    System.arraycopy(ofRequest, 0, all, extraRoots, ofRequest.length);
    return all;
  }

  /** Likewise their names. An extra root has no path, so its rule is left for the user to place. */
  public Remedy.Roots names(String member, Remedy.@Nullable Roots ofRequest) {
    return new Remedy.Roots() {
      @Override
      public String member(int root) {
        return ofRequest == null || root < extraRoots
            ? member
            : ofRequest.member(root - extraRoots);
      }

      @Override
      public String name(int root) {
        return ofRequest == null || root < extraRoots
            ? "(a part of the input)"
            : ofRequest.name(root - extraRoots);
      }

      @Override
      public Class<?> declaredType(int root) {
        return ofRequest == null || root < extraRoots
            ? Object.class
            : ofRequest.declaredType(root - extraRoots);
      }
    };
  }

  /** For a message that replies to no objects: applies it, and returns its roots. */
  public @Nullable Object[] apply() {
    if (changed.isEmpty()) {
      reply.build();
    } else {
      SharedObjects shared =
          SharedObjects.mayBeIn(base, false, false)
              ? new SharedObjects(base, effects(new byte[0]), extraRoots)
              : null;
      CopyBack changes = new CopyBack(reply, base, shared, names("", null));
      changes.refuseBy(Rebase::changedByBoth);
      changes.check(false);
      changes.build(false);
      changes.publish();
    }
    settle();
    return reply.roots();
  }

  /** Once {@link #reply} is built: notes what both sides now have. */
  public void settle() {
    message.baseline = reply.baseline;
    for (int node = 0; node < numbers.length; node++) {
      message.objects[node] = reply.objects[numbers[node]];
    }
    int[] cells = message.outline;
    for (int cell = message.firstLink; cell < cells.length; cell += Links.CELLS) {
      int node = ~cells[cell + Links.NODE];
      Link link = links[node];
      if (link == null && cells[cell + Links.LEVEL] == Link.ATTACHED) {
        Object object = Objects.requireNonNull(message.objects[node]);
        link = table.attach(object, cells[cell + Links.NUMBER], typeOf(node));
        links[node] = link;
        table.agree(link, sentStateOf(node));
      } else if (link != null && !asTheyCame.get(node) && isMutable(node)) {
        table.agree(link, sentStateOf(node));
      }
    }
  }

  static Refusal changedByBoth(Object object) {
    return new Refusal(
        "the host and the enclave have each changed their copy of a "
            + object.getClass().getTypeName()
            + " in the waiting call's input. Name its class in a <Callback> or an <EntryClass>, so"
            + " that there is only one [GEN669]");
  }

  private void findKnown() {
    for (int node = 0; node < message.firstNew(); node++) {
      Link link = table.used(node);
      State agreed = link == null ? State.of(table.request.node(node)) : table.agreedOn(link);
      know(node, Objects.requireNonNull(message.objects[node]), typeOf(node), agreed);
    }
    int[] untrusted = message.outline;
    for (int cell = message.firstLink; cell < untrusted.length; cell += Links.CELLS) {
      int node = ~untrusted[cell + Links.NODE];
      Link link = table.named(untrusted[cell + Links.LEVEL], untrusted[cell + Links.NUMBER]);
      Object own = link == null ? null : link.get();
      if (!Links.isCopied(types, typeOf(node))) {
        throw Refusal.malformed("a link is out of place");
      } else if (link != null && own != null && known[node] == null) {
        links[node] = link;
        know(node, own, link.type, table.agreedOn(link));
        asTheyCame.set(node, untrusted[cell + Links.AS_IT_CAME] != 0);
      }
    }
    for (int node = message.firstNew(); node < known.length; node++) {
      if (!Links.isCopied(types, typeOf(node))) {
        try {
          know(node, message.codec(node).create(message.node(node)), typeOf(node), null);
        } catch (Refusal e) {
          throw e;
        } catch (Exception | LinkageError e) {
          throw Builder.failure(message, node, e);
        }
      }
    }
  }

  private void know(int node, Object object, int type, @Nullable State agreed) {
    Known one = new Known(object, type, agreed);
    known[node] = one;
    message.objects[node] = object;
    byObject.putIfAbsent(object, one);
  }

  private boolean isChanged(int node) {
    Known one = known[node];
    if (one == null
        || one.agreed == null
        || !(message.isNew(node) || message.isChanged(node))
        || asTheyCame.get(node)
        || !isMutable(node)) {
      return false;
    } else if (message.typeNumber(node) != one.type) {
      throw Refusal.malformed("a change is out of place");
    }
    State now = State.of(message.node(node));
    return !Arrays.equals(now.data, one.agreed.data)
        || !ContainerCodec.areSame(now.parts, one.agreed.parts);
  }

  private boolean isMutable(int node) {
    int type = Objects.requireNonNull(known[node]).type;
    return Links.isCopied(types, type) && types.codec(type).isMutable();
  }

  /** Breadth first, as a request has them. Returns the roots. */
  private Ints numberKnown(int[] real) {
    for (int root : real) {
      if (root >= 0) {
        numberOf(Objects.requireNonNull(known[root]));
      }
    }
    int done = numberParts(0);
    Ints roots = new Ints();
    for (Known one : known) {
      if (one != null && one.number < 0) {
        roots.add(numberOf(one));
        done = numberParts(done);
      }
    }
    for (int root : real) {
      roots.add(root < 0 ? -1 : Objects.requireNonNull(known[root]).number);
    }
    int next = order.size();
    for (int node = 0; node < known.length; node++) {
      Known one = known[node];
      numbers[node] = one == null ? next++ : one.number;
    }
    return roots;
  }

  private int numberParts(int first) {
    for (int i = first; i < order.size(); i++) {
      for (Object part : partsOf(order.get(i))) {
        numberOf(part);
      }
    }
    return order.size();
  }

  /** A former part that the message does not have is there only to be told from the others. */
  private int numberOf(@Nullable Object part) {
    return part == null
        ? -1
        : numberOf(
            byObject.computeIfAbsent(
                part, former -> new Known(former, types.numberOf(Object.class), null)));
  }

  private int numberOf(Known one) {
    if (one.number < 0) {
      one.number = order.size();
      order.add(one);
    }
    return one.number;
  }

  private static List<@Nullable Object> partsOf(Known one) {
    return one.agreed == null ? Collections.emptyList() : one.agreed.parts;
  }

  private void writeBase(Ints roots, Message out) {
    out.putCount(roots.size());
    for (int i = 0; i < roots.size(); i++) {
      writeRoot(roots.get(i), null, out);
    }
    int start = out.putInt(0).size();
    Ints outline = new Ints();
    outline.add(order.size());
    for (Known one : order) {
      byte[] data = one.agreed == null ? new byte[0] : one.agreed.data;
      beginNode(one.type, data, partsOf(one).size(), out, outline);
      for (Object part : partsOf(one)) {
        outline.add(numberOf(part));
      }
    }
    end(start, outline, out);
  }

  private Message writeReply() {
    Message out = new Message(Integer.MAX_VALUE).putCount(message.rootNodes.length);
    for (int i = 0; i < message.rootNodes.length; i++) {
      writeRoot(renumbered(message.rootNodes[i]), message.roots()[i], out);
    }
    int start = out.putInt(0).size();
    Ints outline = new Ints();
    outline.add(0);
    for (int node = changed.nextSetBit(0); node >= 0; node = changed.nextSetBit(node + 1)) {
      outline.add(~numbers[node]);
      copyNode(node, out, outline);
    }
    for (int node = message.firstNew(); node < known.length; node++) {
      if (known[node] == null) {
        copyNode(node, out, outline);
      }
    }
    for (int node = message.firstNew(); node < known.length; node++) {
      if (known[node] == null && message.constantAt(node) >= 0) {
        outline.add(numbers[node]);
        outline.add(message.constantAt(node));
      }
    }
    end(start, outline, out);
    return out;
  }

  private void copyNode(int node, Message out, Ints outline) {
    byte[] data = new byte[message.dataLength(node)];
    message.node(node).data.getBytes(data, 0, data.length);
    beginNode(message.typeNumber(node), data, message.edgeCount(node), out, outline);
    for (int i = 0; i < message.edgeCount(node); i++) {
      outline.add(renumbered(message.edge(node, i)));
    }
    outline.values[0]++;
  }

  private int renumbered(int node) {
    return node < 0 ? -1 : numbers[node];
  }

  private int typeOf(int node) {
    return (message.isNew(node) ? message : table.request).typeNumber(node);
  }

  private State sentStateOf(int node) {
    return State.of(
        (message.isNew(node) || message.isChanged(node) ? message : table.request).node(node));
  }

  private static void writeRoot(int node, @Nullable Object box, Message out) {
    if (node >= 0) {
      out.putByte(Encoder.NODE_ROOT).putCount(node);
    } else if (box == null) {
      out.putByte(Encoder.NULL_ROOT);
    } else {
      Primitive primitive = Objects.requireNonNull(Primitive.of(box.getClass()));
      primitive.write(box, out.putByte(Encoder.FIRST_PRIMITIVE_ROOT + primitive.ordinal()));
    }
  }

  private static void beginNode(int type, byte[] data, int edges, Message out, Ints outline) {
    out.putBytes(data, 0, data.length);
    outline.add(type);
    outline.add(data.length);
    outline.add(edges);
  }

  private static void end(int start, Ints outline, Message out) {
    out.overwriteInt(start - Integer.BYTES, out.size() - start);
    Primitive.INT.writeAll(outline.values, outline.size(), out);
  }
}
