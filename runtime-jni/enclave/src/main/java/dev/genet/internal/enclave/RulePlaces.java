package dev.genet.internal.enclave;

import dev.genet.internal.wire.Profiles;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the path of a flow, which a refusal must name long after the flow has arrived. */
final class RulePlaces {
  private final Profiles profiles;
  private final Map<String, Profiles.Root> found = new ConcurrentHashMap<>();

  RulePlaces(Profiles profiles) {
    this.profiles = profiles;
  }

  /** The shortest path to a rule, from these roots if it has one, as a root of its own. */
  Profiles.Root of(int rule, Profiles.Root[] roots) {
    String key =
        roots.length == 0 ? "" + rule : roots[0].member + roots[0].name + roots.length + " " + rule;
    Profiles.Root place = found.get(key);
    if (place == null) {
      place = search(rule, roots);
      for (int method = 0; place == null; method++) {
        place = search(rule, profiles.roots[method]);
      }
      found.put(key, place);
    }
    return place;
  }

  private Profiles.@Nullable Root search(int wanted, Profiles.Root[] roots) {
    List<Profiles.Root> pending = new ArrayList<>();
    BitSet seen = new BitSet();
    for (Profiles.Root root : roots) {
      pending.add(root);
      seen.set(root.state);
    }
    for (int next = 0; next < pending.size(); next++) {
      Profiles.Root at = pending.get(next);
      Profiles.State state = profiles.states[at.state];
      for (int type : state.classes) {
        if (state.ruleOf(type) == wanted) {
          return at;
        }
        Profiles.Rule rule = profiles.rules[state.ruleOf(type)];
        for (int step = 0; step < rule.states.length; step++) {
          if (!seen.get(rule.states[step])) {
            seen.set(rule.states[step]);
            pending.add(
                new Profiles.Root(at.member, at.name + rule.labels[step], rule.states[step]));
          }
        }
      }
    }
    return null;
  }
}
