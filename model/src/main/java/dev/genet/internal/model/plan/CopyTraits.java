package dev.genet.internal.model.plan;

import dev.genet.internal.wire.Traits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The {@link Traits} of a class, as a value. */
public record CopyTraits(int flags, List<List<Integer>> fieldsByRole, String recipe) {
  /** In the order of the bits of {@link Traits}. */
  private static final List<String> FLAGS =
      List.of(
          "immutable",
          "table",
          "two-way",
          "by identity",
          "serial form",
          "resolves",
          "local hash",
          "known hash",
          "finds by get",
          "linked");

  /** In the order of {@link Traits.Role}. */
  private static final List<String> ROLES =
      List.of(
          "views",
          "memos",
          "unset memos hold",
          "hashes",
          "hashed",
          "ingredients",
          "keys",
          "slots",
          "counters",
          "sizes");

  public static CopyTraits of(Traits traits) {
    return new CopyTraits(
        IntStream.range(0, Integer.SIZE).map(bit -> 1 << bit).filter(traits::has).sum(),
        IntStream.range(0, Traits.Role.COUNT)
            .mapToObj(role -> Arrays.stream(traits.fields(role)).boxed().toList())
            .toList(),
        traits.recipe);
  }

  /** A phrase for each trait. Fields go by their positions. */
  List<String> describe() {
    List<String> phrases = new ArrayList<>();
    BitSet.valueOf(new long[] {flags}).stream().forEach(bit -> phrases.add(FLAGS.get(bit)));
    for (int role = 0; role < fieldsByRole.size(); role++) {
      if (!fieldsByRole.get(role).isEmpty()) {
        phrases.add(ROLES.get(role) + " " + fieldsByRole.get(role));
      }
    }
    if (!recipe.isEmpty()) {
      phrases.add("hashed by " + recipe);
    }
    return phrases;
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
