package dev.genet.internal.typecheck.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.model.plan.InputProfiles.Root;
import dev.genet.internal.model.plan.InputProfiles.Rule;
import dev.genet.internal.model.plan.InputProfiles.State;
import dev.genet.internal.model.plan.InputProfiles.Step;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.internal.wire.EntryMethod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.objectweb.asm.Type;

/** Merging changes nothing that is permitted, and leaves no two states that permit the same. */
class MinimizerTest {
  private static final Operation METHOD =
      new Operation("Vault", new Symbol("Vault", "run", "()V"), EntryMethod.Kind.STATIC);

  private static State state(String type, int... fields) {
    List<Step> steps = Arrays.stream(fields).mapToObj(target -> new Step(".f", target)).toList();
    WireClass only = new WireClass(Type.getObjectType(type), WireClass.LISTED);
    return new State(null, new TreeMap<>(Map.of(only, new Rule(0, 0, steps, List.of()))));
  }

  /** Each state is a root, so that the result shows where each went. */
  private static InputProfiles minimized(List<State> states) {
    List<Root> roots =
        IntStream.range(0, states.size()).mapToObj(at -> new Root("", "", at)).toList();
    return Minimizer.minimize(new InputProfiles(Map.of(METHOD, roots), states));
  }

  private static boolean permitTheSame(
      List<State> left, int one, List<State> right, int other, Set<List<Integer>> assumed) {
    if (!assumed.add(List.of(one, other))) {
      return true;
    }
    WireClass type = left.get(one).rules().firstKey();
    Rule counterpart = right.get(other).rules().get(type);
    List<Step> steps = left.get(one).rules().get(type).steps();
    return counterpart != null
        && IntStream.range(0, steps.size())
            .allMatch(
                i ->
                    permitTheSame(
                        left,
                        steps.get(i).state(),
                        right,
                        counterpart.steps().get(i).state(),
                        assumed));
  }

  @Property(tries = 500, seed = "1")
  void statesAreMergedExactlyWhenTheyPermitTheSame(@ForAll long seed) {
    Random random = new Random(seed);
    int count = 1 + random.nextInt(14);
    List<State> states = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      states.add(
          switch (random.nextInt(8)) {
            case 0 -> state("Leaf");
            case 1 -> state("Fork", random.nextInt(count), random.nextInt(count));
            case 2 -> i == 0 ? state("Leaf") : states.get(random.nextInt(i));
            default -> state("Link", random.nextInt(count));
          });
    }
    InputProfiles merged = minimized(states);
    List<Integer> numbers = merged.roots().get(METHOD).stream().map(Root::state).toList();
    assertThat(numbers.stream().distinct())
        .containsExactlyElementsOf(IntStream.range(0, merged.states().size()).boxed().toList());
    for (int one = 0; one < count; one++) {
      for (int other = 0; other < merged.states().size(); other++) {
        assertThat(permitTheSame(states, one, merged.states(), other, new HashSet<>()))
            .isEqualTo(numbers.get(one) == other);
      }
    }
  }

  /** With a round of all states for each link, this would be 400 million states' worth of work. */
  @Example
  void chainOfAsManyLinksAsAProfileMayHaveStaysApart() {
    int links = 20_000;
    List<State> states = new ArrayList<>();
    IntStream.range(0, links).forEach(at -> states.add(state("Link", at + 1)));
    states.add(state("Leaf"));
    assertThat(minimized(states).states()).isEqualTo(states);
  }
}
