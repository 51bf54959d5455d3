package dev.genet.internal.audit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What sets a later enclave apart from an earlier one. The keys of its JSON are these names.
 *
 * @param waysOut the new calls that lead out of the enclave, the most direct first
 * @param entered classes, members of the classes that both have, and resources
 * @param loosened what the later one accepts, offers or lets out that the earlier did not
 * @param details what differs inside each thing that changed, and the code of a method that entered
 *     a class of the program which both have
 * @param alsoDiffers what differs although no code, resource or rule does
 */
public record Difference(
    Totals before,
    Totals after,
    List<WayOut> waysOut,
    List<String> entered,
    List<String> left,
    List<String> changed,
    List<String> loosened,
    List<Detail> details,
    List<String> alsoDiffers) {
  private static final int MOST_DETAILS = 40;
  private static final int MOST_LINES = 60;

  public record Totals(String signer, long classes, long methods) {}

  /** {@code chain} has the method that is called, and then what leads from there to the way out. */
  public record WayOut(String method, String place, String kind, List<String> chain) {
    @Override
    public String toString() {
      return "%s: %s at %s calls %s"
          .formatted(kind, method, place, String.join(", which calls ", chain));
    }
  }

  /**
   * Each line starts with {@code +} if it is new, with {@code -} if it is gone, or else with a
   * space.
   */
  public record Detail(String name, List<String> lines) {}

  public static Difference between(Enclave before, Enclave after) {
    Changes changes = new Changes(before, after);
    return new Difference(
        totalsOf(before),
        totalsOf(after),
        changes.waysOut(),
        onlyIn(after, before),
        onlyIn(before, after),
        changes.changed,
        Loosenings.between(before, after),
        changes.details(),
        changes.alsoDiffers);
  }

  /** "grown" or "changed" if it has and that is to fail, else null. */
  public @Nullable String verdict(boolean failOnGrowth, boolean failOnChange) {
    boolean hasGrown = !entered.isEmpty() || !loosened.isEmpty();
    if (failOnGrowth && hasGrown) {
      return "grown";
    }
    boolean isSame = !hasGrown && left.isEmpty() && changed.isEmpty() && alsoDiffers.isEmpty();
    return failOnChange && !isSame ? "changed" : null;
  }

  /** For people, with long lists cut short. */
  public List<String> text() {
    Map<String, Object> lists = new LinkedHashMap<>();
    lists.put("newCallsThatLeadOut", waysOut.stream().map(WayOut::toString).toList());
    lists.put("before", before);
    lists.put("after", after);
    lists.put("entered", entered);
    lists.put("left", left);
    lists.put("changed", changed);
    lists.put("loosened", loosened);
    if (!alsoDiffers.isEmpty()) {
      lists.put("alsoDiffers", alsoDiffers);
    }
    List<String> lines = new ArrayList<>(Outline.text(lists));
    for (Detail detail : details.subList(0, Math.min(MOST_DETAILS, details.size()))) {
      lines.add("");
      lines.add(detail.name());
      detail.lines().stream().limit(MOST_LINES).forEach(line -> lines.add("  " + line));
      if (detail.lines().size() > MOST_LINES) {
        lines.add(
            "  and " + (detail.lines().size() - MOST_LINES) + " more lines, which --json shows");
      }
    }
    if (details.size() > MOST_DETAILS) {
      lines.add("");
      lines.add(
          "and the inside of " + (details.size() - MOST_DETAILS) + " more, which --json shows");
    }
    return lines.stream().map(Outline::printable).toList();
  }

  private static Totals totalsOf(Enclave enclave) {
    return new Totals(enclave.verdict.signer(), enclave.classCount(), enclave.methodCount());
  }

  private static List<String> onlyIn(Enclave one, Enclave other) {
    List<String> names = new ArrayList<>();
    one.classes.forEach(
        (name, type) -> {
          ClassFile counterpart = other.classes.get(name);
          if (counterpart == null) {
            names.add(name);
          } else if (!one.sharesWith(other, name)) {
            type.kept()
                .filter(method -> !counterpart.hasCodeOf(method))
                .forEach(method -> names.add(method.toString()));
            Loosenings.added(type.fields.keySet(), counterpart.fields.keySet())
                .forEach(field -> names.add(field.toString()));
          }
        });
    Loosenings.added(one.resources.keySet(), other.resources.keySet()).forEach(names::add);
    Loosenings.added(one.verdict.runtime().keySet(), other.verdict.runtime().keySet())
        .forEach(names::add);
    return names;
  }
}
