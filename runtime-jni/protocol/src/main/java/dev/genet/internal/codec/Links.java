package dev.genet.internal.codec;

import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one open call, and of those in which it nests. A message that crosses meanwhile
 * ends with a list of its nodes that are such objects, and so they keep their identity.
 */
public class Links {
  /** The cells of one entry of that list. The node's is its complement. */
  static final int NODE = 0;

  static final int LEVEL = 1;
  static final int NUMBER = 2;

  /** 1 if the node differs from the host's object only because that was mended. */
  static final int AS_IT_CAME = 3;

  static final int CELLS = 4;

  final @Nullable Links outer;
  final Graph request;
  final AttachedObjects attached;
  private final int level;
  private final @Nullable Link[] ofRequest;
  private @Nullable Numbering index;

  /** {@code request} has its objects. */
  public Links(@Nullable Links outer, int level, Graph request) {
    this.outer = outer;
    this.level = level;
    this.request = request;
    request.keepOwnBytes();
    attached = outer == null ? new AttachedObjects() : outer.attached;
    ofRequest = new Link[request.size()];
  }

  /** The innermost call's, if several have the object. */
  final @Nullable Link of(Object object) {
    for (Links call = this; call != null; call = call.outer) {
      int node = call.index().find(object);
      if (node >= 0) {
        return call.at(node);
      }
    }
    return attached.of(object);
  }

  /** The class number by which a linked object's changes cross, or -1. A view's is not its own. */
  final int mutableTypeOf(Object object) {
    Link link = of(object);
    return link != null && request.types.codec(link.type).isMutable() ? link.type : -1;
  }

  /** Null if this side has no such object, or no longer. */
  final @Nullable Link named(int untrustedLevel, int untrustedNumber) {
    if (untrustedLevel == Link.ATTACHED) {
      return attached.numbered(untrustedNumber);
    }
    Links call = callAt(untrustedLevel);
    if (call != null && (untrustedNumber < 0 || untrustedNumber >= call.ofRequest.length)) {
      throw Refusal.malformed("a reference leads nowhere");
    }
    return call == null ? null : call.at(untrustedNumber);
  }

  final @Nullable Links callAt(int wanted) {
    Links call = this;
    while (call != null && call.level != wanted) {
      call = call.outer;
    }
    return call;
  }

  /** That of a node of this call, if any message has had it. */
  final @Nullable Link used(int node) {
    return ofRequest[node];
  }

  final Link attach(Object object, int number, int type) {
    return attached.add(object, number, type, request.types.boundary.objectLimit);
  }

  /**
   * Links the parts of {@code holders}, and theirs, that have no link yet.
   *
   * @param sign of the numbers that this side chooses
   * @return their nodes
   */
  final BitSet attachParts(Graph message, @Nullable Link[] links, Ints holders, int sign) {
    BitSet fresh = new BitSet(0);
    while (holders.size() > 0) {
      int holder = holders.removeLast();
      for (int i = message.edgeCount(holder) - 1; i >= 0; i--) {
        int part = message.edge(holder, i);
        if (part >= 0 && links[part] == null && isCopied(message.types, message.typeNumber(part))) {
          Object object = Objects.requireNonNull(message.objects[part]);
          links[part] = attach(object, sign * attached.nextNumber(), message.typeNumber(part));
          fresh.set(part);
          holders.add(part);
        }
      }
    }
    return fresh;
  }

  /** Handles and stubs keep their identity anyway. */
  static boolean isCopied(Types types, int type) {
    return type != Types.UNLISTED && !types.isHandle(type) && types.stubOf(type) < 0;
  }

  static void write(Message out, int node, Link link, boolean asItCame) {
    out.putInt(~node).putInt(link.level).putInt(link.number).putInt(asItCame ? 1 : 0);
  }

  private @Nullable Link at(int node) {
    int type = request.typeNumber(node);
    if (ofRequest[node] == null && isCopied(request.types, type)) {
      Object object = Objects.requireNonNull(request.objects[node]);
      ofRequest[node] = new Link(object, level, node, type, null);
    }
    return ofRequest[node];
  }

  private Numbering index() {
    if (index == null) {
      Numbering all = new Numbering();
      for (Object object : request.objects) {
        all.append(Objects.requireNonNull(object));
      }
      index = all;
    }
    return index;
  }
}
