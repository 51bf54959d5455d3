package dev.genet.internal.model.plan;

import dev.genet.internal.wire.Traits;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The {@link Traits} of a class, as a value. */
public record CopyTraits(int flags, List<List<Integer>> fieldsByRole, String recipe) {
  public static CopyTraits of(Traits traits) {
    return new CopyTraits(
        IntStream.range(0, Integer.SIZE).map(bit -> 1 << bit).filter(traits::has).sum(),
        IntStream.range(0, Traits.Role.COUNT)
            .mapToObj(role -> Arrays.stream(traits.fields(role)).boxed().toList())
            .toList(),
        traits.recipe);
  }

  public Traits toTable() {
    return new Traits(
        flags,
        fieldsByRole.stream()
            .map(fields -> fields.stream().mapToInt(field -> field).toArray())
            .toArray(int[][]::new),
        recipe);
  }
}
