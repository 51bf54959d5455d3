package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Traits;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** On the host: writes a callback's answer so that the enclave finds its own objects in it. */
public final class AnswerLinks {
  private final HostLinks table;

  /** For each node of the callback's arguments, its link, and what was agreed when it began. */
  private final @Nullable Link[] ofArguments;

  private final @Nullable State[] atStart;
  private final State.Reader reader;

  /** Before the callback runs. {@code arguments} is null if they have no links. */
  public AnswerLinks(HostLinks table, @Nullable Rebase arguments) {
    this.table = table;
    reader = new State.Reader(table.request);
    ofArguments = arguments == null ? new Link[0] : arguments.links;
    atStart = new State[ofArguments.length];
    for (int node = 0; node < atStart.length; node++) {
      Link link = ofArguments[node];
      atStart[node] = link == null ? null : link.agreed;
    }
  }

  public void encode(Encoder encoder, @Nullable Object outcome) {
    encoder.skipping(this::isLinked, this::needsNoChange).encode(outcome);
    if (encoder.objects.size() == 0 && encoder.changes == 0) {
      return;
    }
    int known = encoder.request == null ? 0 : encoder.request.size();
    @Nullable Link[] links = new Link[Math.max(known, encoder.objects.size())];
    System.arraycopy(ofArguments, 0, links, 0, ofArguments.length);
    boolean any = ofArguments.length > 0 && encoder.changes > 0;
    for (int node = known; node < links.length; node++) {
      Object object = encoder.objects.get(node);
      links[node] = table.of(object);
      any = any || links[node] != null || isOfLinkedClass(object, encoder.types());
    }
    if (any) {
      finish(Graph.writtenBy(encoder), links, encoder);
    }
  }

  private void finish(Graph answer, @Nullable Link[] links, Encoder encoder) {
    unlinkOutdated(answer, links);
    Ints holders = new Ints();
    BitSet agreed = new BitSet(0);
    for (int node = 0; node < links.length; node++) {
      boolean linkedAnew = links[node] == null && answer.isNew(node) && keepsIdentity(answer, node);
      if (linkedAnew) {
        Object object = Objects.requireNonNull(answer.objects[node]);
        links[node] = table.attach(object, -table.attached.nextNumber(), answer.typeNumber(node));
      }
      if (linkedAnew || (links[node] != null && answer.isChanged(node))) {
        holders.add(node);
        agreed.set(node);
      }
    }
    BitSet fresh = table.attachParts(answer, links, holders, -1);
    for (int node = 0; node < links.length; node++) {
      Link link = links[node];
      if (link != null && (answer.isNew(node) || fresh.get(node))) {
        Links.write(encoder.out, node, link, false);
      }
    }
    agreed.or(fresh);
    for (int node = agreed.nextSetBit(0); node >= 0; node = agreed.nextSetBit(node + 1)) {
      table.agree(Objects.requireNonNull(links[node]), State.of(answer.node(node)));
    }
  }

  /** Spares most answers a second reading. */
  private static boolean isOfLinkedClass(Object object, Types types) {
    return types.linksResults && types.traitsOf(object.getClass()).has(Traits.LINKED);
  }

  private static boolean keepsIdentity(Graph answer, int node) {
    int type = answer.typeNumber(node);
    return Links.isCopied(answer.types, type) && answer.types.traitsOf(type).has(Traits.LINKED);
  }

  /** The enclave's copy will not do where the host has changed the object, or any part of it. */
  private void unlinkOutdated(Graph answer, @Nullable Link[] links) {
    Ints outdated = new Ints();
    for (int node = answer.firstNew(); node < links.length; node++) {
      Link link = links[node];
      if (link != null && link.type != answer.typeNumber(node)) {
        links[node] = null;
      } else if (link != null && hasChanged(link)) {
        outdated.add(node);
      }
    }
    @Nullable Ints[] holders = outdated.size() == 0 ? new Ints[0] : holdersIn(answer);
    while (outdated.size() > 0) {
      int node = outdated.removeLast();
      Link link = links[node];
      if (link != null && link.level != Link.ATTACHED) {
        throw new Refusal(
            "it returns a "
                + answer.objectClassName(node)
                + " of the waiting call's input that the host has changed, and the enclave's copy"
                + " does not show that. Pass the object to the callback as an argument, or name its"
                + " class in a <Callback> [GEN688]");
      }
      links[node] = null;
      for (Ints above = holders[node]; link != null && above != null && above.size() > 0; ) {
        outdated.add(above.removeLast());
      }
    }
  }

  /** For each node, the new ones that refer to it. */
  private static @Nullable Ints[] holdersIn(Graph answer) {
    @Nullable Ints[] holders = new Ints[answer.size()];
    for (int node = answer.firstNew(); node < answer.size(); node++) {
      for (int i = answer.edgeCount(node) - 1; i >= 0; i--) {
        int part = answer.edge(node, i);
        if (part >= 0) {
          Ints known = holders[part];
          holders[part] = known = known == null ? new Ints() : known;
          known.add(node);
        }
      }
    }
    return holders;
  }

  /**
   * Where a nested call has brought a later state, a change against the arguments would undo it.
   */
  private boolean needsNoChange(int node) {
    Link link = isLinked(node) ? ofArguments[node] : null;
    if (link == null) {
      return false;
    } else if (!hasChanged(link)) {
      return true;
    }
    State now = link.agreed;
    State then = atStart[node];
    if (now != null && then != null && differ(link, then, now)) {
      throw Rebase.changedByBoth(Objects.requireNonNull(link.get()));
    }
    return false;
  }

  private boolean isLinked(int node) {
    return node < ofArguments.length && ofArguments[node] != null;
  }

  private boolean hasChanged(Link link) {
    Codec codec = table.request.types.codec(link.type);
    State agreed = codec.isMutable() ? table.agreedOn(link) : null;
    if (agreed == null) {
      return false;
    }
    State live = reader.read(Objects.requireNonNull(link.get()), codec);
    return live == null || differ(link, agreed, live);
  }

  private boolean differ(Link link, State one, State other) {
    Types types = table.request.types;
    Object object = Objects.requireNonNull(link.get());
    return one != other
        && !Differences.between(types, types.codec(link.type), object, one, other).isEmpty();
  }
}
