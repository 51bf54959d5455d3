package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.partitioner.jdk.JdkSlice;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the steps from one library into another, or into the JDK, beneath which the most code was
 * first found.
 */
final class HeavyCalls {
  private static final int MOST = 10;

  private HeavyCalls() {}

  static List<Report.HeavyCall> of(Slice slice, JdkSlice jdk) {
    return Stream.concat(
            in(slice.kept(), slice.reached()::contains, by -> !by.isPlatform()),
            in(jdk.kept(), jdk::keepsCodeOf, by -> slice.classNames().contains(by.name())))
        .sorted(
            Comparator.comparingInt(Report.HeavyCall::methods)
                .reversed()
                .thenComparing(Report.HeavyCall::to))
        .limit(MOST)
        .toList();
  }

  private static Stream<Report.HeavyCall> in(
      Map<Item, Reason> kept, Predicate<MethodInfo> hasCode, Predicate<ClassInfo> canBeCut) {
    List<Item> found = new ArrayList<>(kept.keySet());
    Map<Item, Integer> weights = new HashMap<>();
    List<Report.HeavyCall> calls = new ArrayList<>();
    // What keeps a thing was mostly found before it, so its weight is complete when its turn comes.
    Collections.reverse(found);
    for (Item item : found) {
      int weight =
          weights.getOrDefault(item, 0)
              + (item instanceof MethodInfo method && hasCode.test(method) ? 1 : 0);
      Item by = Objects.requireNonNull(kept.get(item)).by();
      if (by != null && weight > 0) {
        weights.merge(by, weight, Integer::sum);
        if (by instanceof MethodInfo
            && canBeCut.test(by.owner())
            && by.owner().container() != item.owner().container()) {
          calls.add(new Report.HeavyCall(by.toString(), item.toString(), weight));
        }
      }
    }
    return calls.stream();
  }
}
