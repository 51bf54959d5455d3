package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** In the enclave: says which objects of a callback or a reply the host has itself. */
public final class LinkedOutput {
  private LinkedOutput() {}

  /** Ends the message with its {@link Links}. */
  public static void finish(Encoder written) {
    Links links = written.links;
    if (links == null) {
      return;
    }
    int known = written.request == null ? 0 : written.request.size();
    @Nullable Link[] found = null;
    for (int node = known; node < written.objects.size(); node++) {
      Link link = links.of(written.objects.get(node));
      if (link != null) {
        found = found == null ? new Link[written.objects.size()] : found;
        found[node] = link;
      }
    }
    if (found == null) {
      return;
    }
    Graph message = Graph.writtenBy(written);
    BitSet asTheyCame = new BitSet(0);
    IdentityHashMap<Object, Boolean> verdicts = new IdentityHashMap<>(2);
    Ints holders = new Ints();
    for (int node = known; node < found.length; node++) {
      Link link = found[node];
      if (link != null && message.codec(node).isMutable()) {
        if (isAsItCame(links, link, verdicts)) {
          asTheyCame.set(node);
        } else {
          link.shown = true;
          holders.add(node);
        }
      }
    }
    // Nothing follows the reply to the outermost call.
    if (known == 0 || links.outer != null) {
      links.attachParts(message, found, holders, 1);
    }
    for (int node = 0; node < found.length; node++) {
      Link link = found[node];
      if (link != null) {
        Links.write(written.out, node, link, asTheyCame.get(node));
      }
    }
  }

  private static boolean isAsItCame(
      Links links, Link link, IdentityHashMap<Object, Boolean> verdicts) {
    Links call = link.shown ? null : links.callAt(link.level);
    Baseline baseline = call == null ? null : call.request.baseline;
    try {
      return baseline != null && baseline.isLeftAlone(Objects.requireNonNull(link.get()), verdicts);
    } catch (Exception e) {
      Throwable cause = Refusal.causeOf(e);
      throw new Refusal("reading it threw " + cause.getClass().getName() + " [GEN626]", cause);
    }
  }
}
