package dev.genet.internal.partitioner.link;

import dev.genet.internal.jvm.ClassLibrary;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.partitioner.jdk.JdkSlice;
import dev.genet.internal.partitioner.jdk.JdkSurvey;
import dev.genet.internal.partitioner.jdk.PackageSize;
import dev.genet.internal.taint.ProgramWeaver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/**
 * What a linked JDK keeps, and why. It names nothing of the application: where that is the reason,
 * the cause is {@link Cause#APPLICATION}, and whoever made the demand knows the method.
 *
 * @param kept of the JDK and of Genet's runtime, in the order of their names
 * @param removedMembers for each kept class, by its internal name: see {@link #removedMembersOf}
 * @param namedParts the rules for the algorithms, charsets and locales that are kept
 * @param before each package as it was, by module. Genet's runtime comes last, as one module.
 * @param after the packages that keep anything, with the methods that keep their code
 */
public record JdkAccount(
    List<Entry> kept,
    SortedMap<String, String> removedMembers,
    SortedMap<String, Edge> resources,
    List<String> namedParts,
    List<PackageSize> before,
    List<PackageSize> after) {

  /**
   * One kept class or member.
   *
   * @param keepsCode also holds for a method that never had any
   * @param isLive for a method, that it can be called; for a class, that it has instances
   * @param isInevitable whether every enclave with the same premises has it as this one does
   * @param uses all that keep it, the best reason first
   */
  public record Entry(
      Symbol item,
      boolean isStatic,
      boolean keepsCode,
      boolean isLive,
      boolean isInevitable,
      List<Use> uses) {}

  /** {@code by} is the place of another entry, or -1 for a root. */
  public record Use(Cause cause, int by) {}

  /** The names of which a class keeps no member, with spaces between. */
  public static String removedMembersOf(ClassInfo type, Predicate<Item> keeps) {
    SortedSet<String> removed = new TreeSet<>();
    Set<String> kept = new HashSet<>();
    type.methods().stream()
        .filter(method -> !method.has(Opcodes.ACC_SYNTHETIC))
        .forEach(method -> (keeps.test(method) ? kept : removed).add(method.name()));
    type.fields().forEach(field -> (keeps.test(field) ? kept : removed).add(field.name()));
    removed.removeAll(kept);
    return String.join(" ", removed);
  }

  static JdkAccount of(JdkSlice slice, JdkSurvey survey, boolean woven) {
    // In the order of names, so that the order of finding them does not reach the report.
    Map<Item, Integer> places = new LinkedHashMap<>();
    slice.kept().keySet().stream()
        .map(item -> Map.entry(Symbol.of(item), item))
        .sorted(Map.Entry.comparingByKey())
        .forEach(one -> places.put(one.getValue(), places.size()));
    List<Entry> kept = places.keySet().stream().map(item -> entryOf(item, slice, places)).toList();
    SortedMap<String, String> removedMembers = new TreeMap<>();
    slice
        .classes()
        .forEach(type -> removedMembers.put(type.name(), removedMembersOf(type, slice::keeps)));
    SortedMap<String, Edge> resources = new TreeMap<>();
    slice.resources().forEach((path, reason) -> resources.put(path, reason.edge()));
    List<PackageSize> before = new ArrayList<>(survey.packages());
    before.addAll(PackageSize.allIn(ClassLibrary.GENET, slice.program().runtime()));
    SortedMap<String, PackageSize> after = new TreeMap<>();
    for (ClassInfo type : slice.classes()) {
      int methods = (int) type.methods().stream().filter(slice::keepsCodeOf).count();
      PackageSize size =
          new PackageSize(
              type.container() instanceof JdkModule module ? module.label() : ClassLibrary.GENET,
              type.packageName().replace('/', '.'),
              1,
              woven && type.name().equals(ProgramWeaver.GAINS_A_METHOD) ? methods + 1 : methods);
      after.merge(size.name(), size, PackageSize::plus);
    }
    return new JdkAccount(
        kept,
        Collections.unmodifiableSortedMap(removedMembers),
        Collections.unmodifiableSortedMap(resources),
        slice.namedParts(),
        List.copyOf(before),
        List.copyOf(after.values()));
  }

  private static Entry entryOf(Item item, JdkSlice slice, Map<Item, Integer> places) {
    List<Use> uses =
        Objects.requireNonNull(slice.kept().get(item)).stream()
            .map(reason -> new Use(reason.cause(), places.getOrDefault(reason.by(), -1)))
            .toList();
    return new Entry(
        Symbol.of(item),
        item.isStatic(),
        item instanceof MethodInfo method && slice.keepsCodeOf(method),
        slice.isLive().test(item),
        slice.isInevitable().test(item),
        Stream.concat(
                uses.stream().limit(1),
                uses.stream()
                    .skip(1)
                    .sorted(Comparator.comparing(Use::cause).thenComparing(Use::by)))
            .toList());
  }
}
