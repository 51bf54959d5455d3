package dev.genet.internal.codec;

import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Refusal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * In the enclave: builds a callback's answer, in which the enclave's own objects take the place of
 * the nodes that the host says they are.
 */
public final class LinkedAnswer {
  private final Graph answer;
  private final Profiles profiles;
  private final Links links;
  private final State.Reader reader;
  private final Map<Integer, Set<Object>> checkedByRule = new HashMap<>();
  private final Deque<Object> pending = new ArrayDeque<>();
  private final Ints pendingRules = new Ints();

  private LinkedAnswer(Graph answer, Profiles profiles, Links links) {
    this.answer = answer;
    this.profiles = profiles;
    this.links = links;
    reader = new State.Reader(answer);
  }

  /** Returns the roots. {@code links} is null on a thread that serves no call with values. */
  public static @Nullable Object[] build(Graph answer, Profiles profiles, @Nullable Links links) {
    return links == null || !answer.hasLinks()
        ? answer.build(AnswerPatcher.of(answer))
        : new LinkedAnswer(answer, profiles, links).build();
  }

  private @Nullable Object[] build() {
    int[] untrusted = answer.outline;
    Ints toAttach = new Ints();
    for (int cell = answer.firstLink; cell < untrusted.length; cell += Links.CELLS) {
      int node = ~untrusted[cell + Links.NODE];
      Link link = links.named(untrusted[cell + Links.LEVEL], untrusted[cell + Links.NUMBER]);
      Object own = link == null ? null : link.get();
      if (!Links.isCopied(answer.types, answer.typeNumber(node))) {
        throw Refusal.malformed("a link is out of place");
      } else if (link != null && own != null) {
        adopt(node, own, link.type);
      } else if (untrusted[cell + Links.LEVEL] == Link.ATTACHED) {
        toAttach.add(node);
        toAttach.add(untrusted[cell + Links.NUMBER]);
        toAttach.add(answer.typeNumber(node));
      }
    }
    @Nullable Object[] roots = answer.build(AnswerPatcher.of(answer));
    for (int i = 0; i < toAttach.size(); i += 3) {
      Object made = Objects.requireNonNull(answer.objects[toAttach.get(i)]);
      links.attach(made, toAttach.get(i + 1), toAttach.get(i + 2));
    }
    return roots;
  }

  /** The enclave may have put other parts into its object than the host's copy has. */
  private void adopt(int node, Object own, int type) {
    if (!answer.isNew(node) || answer.typeNumber(node) != type) {
      throw Refusal.malformed("a link is out of place");
    }
    for (ProfileCheck check : Objects.requireNonNull(answer.checks)) {
      for (Ints rules = check.rulesAt(node); rules.size() > 0; ) {
        reach(own, rules.removeLast());
      }
    }
    while (pendingRules.size() > 0) {
      checkParts(pending.removeLast(), profiles.rules[pendingRules.removeLast()]);
    }
    answer.adopt(node, own);
  }

  private void reach(Object object, int rule) {
    if (profiles.rules[rule].states.length == 0) {
      return;
    }
    Set<Object> checked = checkedByRule.get(rule);
    if (checked == null) {
      checked = Identities.newSet();
      checkedByRule.put(rule, checked);
    }
    if (checked.add(object)) {
      pending.addLast(object);
      pendingRules.add(rule);
    }
  }

  private void checkParts(Object holder, Profiles.Rule rule) {
    State live = reader.read(holder, answer.types.codec(typeOf(holder)));
    if (live == null) {
      throw notPermitted(holder);
    }
    for (int i = 0, count = live.parts.size(); i < count; i++) {
      Object part = live.parts.get(i);
      if (part != null) {
        int type = typeOf(part);
        Profiles.State state = profiles.states[rule.states[rule.stepOf(i, count)]];
        int below = type < 0 ? -1 : ProfileCheck.ruleOf(answer.types, state, type);
        if (below < 0) {
          throw notPermitted(part);
        } else if (Links.isCopied(answer.types, type)) {
          reach(part, below);
        }
      }
    }
  }

  private int typeOf(Object object) {
    int type = links.mutableTypeOf(object);
    return type >= 0 ? type : answer.types.numberOrNone(object.getClass());
  }

  private static Refusal notPermitted(Object part) {
    return new Refusal(
        "it refers to an object of the waiting call's input that now holds a "
            + part.getClass().getTypeName()
            + ", which the answer may not have there. Add an <Allow> for that class and its path"
            + " to genet.xml, or have the callback return a key or an index [GEN687]");
  }
}
