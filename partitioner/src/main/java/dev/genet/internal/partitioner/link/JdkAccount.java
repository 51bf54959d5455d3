package dev.genet.internal.partitioner.link;

import dev.genet.internal.jvm.ClassLibrary;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.code.ClassInfo;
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
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a linked JDK keeps, and why. It names nothing of the application: where that is the reason,
 * the cause is {@link Cause#APPLICATION}, and whoever made the demand knows the method.
 *
 * @param kept of the JDK and of Genet's runtime, in the order found
 * @param namedParts the rules for the algorithms, charsets and locales that are kept
 * @param before each package as it was, by module. Genet's runtime comes last, as one module.
 * @param after the packages that keep anything, with the methods that keep their code
 */
public record JdkAccount(
    List<Entry> kept,
    SortedMap<String, Edge> resources,
    List<String> namedParts,
    List<PackageSize> before,
    List<PackageSize> after) {

  /** {@code keepsCode} also holds for a method that never had any. */
  public record Entry(Symbol item, boolean keepsCode, Edge reason) {}

  static JdkAccount of(JdkSlice slice, JdkSurvey survey, boolean woven) {
    List<Entry> kept = new ArrayList<>();
    slice
        .kept()
        .forEach(
            (item, reason) ->
                kept.add(
                    new Entry(
                        Symbol.of(item),
                        item instanceof MethodInfo method && slice.keepsCodeOf(method),
                        reason.edge())));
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
        List.copyOf(kept),
        Collections.unmodifiableSortedMap(resources),
        slice.namedParts(),
        List.copyOf(before),
        List.copyOf(after.values()));
  }
}
