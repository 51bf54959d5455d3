package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.partitioner.reach.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds the steps from one library into another beneath which the most code was first found. */
final class HeavyCalls {
  private static final int MOST = 10;

  private HeavyCalls() {}

  static List<Report.HeavyCall> of(Slice slice) {
    List<Item> found = new ArrayList<>(slice.kept().keySet());
    Map<Item, Integer> weights = new HashMap<>();
    List<Report.HeavyCall> calls = new ArrayList<>();
    // What keeps a thing was mostly found before it, so its weight is complete when its turn comes.
    Collections.reverse(found);
    for (Item item : found) {
      int weight = weights.getOrDefault(item, 0) + (slice.reached().contains(item) ? 1 : 0);
      Item by = Objects.requireNonNull(slice.kept().get(item)).by();
      if (by != null && weight > 0) {
        weights.merge(by, weight, Integer::sum);
        if (by instanceof MethodInfo
            && !by.owner().isPlatform()
            && by.owner().container() != item.owner().container()) {
          calls.add(new Report.HeavyCall(by.toString(), item.toString(), weight));
        }
      }
    }
    return calls.stream()
        .sorted(
            Comparator.comparingInt(Report.HeavyCall::methods)
                .reversed()
                .thenComparing(Report.HeavyCall::to))
        .limit(MOST)
        .toList();
  }
}
