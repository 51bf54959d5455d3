package dev.genet.internal.partitioner.report;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.partitioner.link.JdkAccount;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What only the page needs: for its map, where each kept class is from, and for its search, what
 * was removed. The keys of its JSON are these names.
 */
public record Inventory(List<Library> libraries) {
  /** {@code isOwn} says that it is the user's own code. */
  public record Library(String name, boolean isOwn, List<Contents> packages) {}

  /**
   * Classes go by their names within the package.
   *
   * @param before how many methods it had
   * @param kept how many methods each kept class has left
   * @param removed the other classes that have names, with spaces between
   * @param removedMembers for a kept class, likewise the names of which no member is left
   */
  public record Contents(
      String name,
      int before,
      Map<String, Integer> kept,
      String removed,
      Map<String, String> removedMembers) {}

  private static final Pattern WITHOUT_NAME = Pattern.compile("\\$\\d|-info$");

  static Inventory of(Plan plan, Program program, KeptGraph graph, JdkChapter jdk, Report report) {
    Map<String, Integer> methods = new HashMap<>();
    graph.nodes.forEach(
        node -> methods.merge(node.item.owner(), node.hasCode ? 1 : 0, Integer::sum));
    Multimap<String, String> classes = ArrayListMultimap.create();
    Map<String, String> members = new HashMap<>(jdk.removedMembers());
    program
        .classNames()
        .forEach(
            name ->
                classes.put(
                    Objects.requireNonNull(program.containerOf(name)).label()
                        + "/"
                        + packageOf(name),
                    name));
    plan.enclave()
        .classes()
        .forEach(
            name ->
                members.put(
                    name, JdkAccount.removedMembersOf(program.get(name), plan.enclave()::keeps)));
    Multimap<String, String> ofPlatform =
        Multimaps.index(
            Stream.concat(
                    program.jdk().classNames(),
                    methods.keySet().stream().filter(name -> program.containerOf(name) == null))
                .distinct()
                .iterator(),
            Inventory::packageOf);
    List<String> own =
        program.classPath().containers().stream()
            .filter(plan.rules()::isApplication)
            .map(Container::label)
            .toList();
    List<Library> libraries = new ArrayList<>();
    for (Report.Size library : report.libraries()) {
      boolean isPlatform = report.platform().contains(library);
      List<Contents> packages = new ArrayList<>();
      for (Report.Size size : report.packages().getOrDefault(library.name(), List.of())) {
        Collection<String> all =
            isPlatform
                ? ofPlatform.get(size.name())
                : classes.get(library.name() + "/" + size.name());
        packages.add(contentsOf(size, all, methods, members));
      }
      libraries.add(new Library(library.name(), own.contains(library.name()), packages));
    }
    return new Inventory(libraries);
  }

  private static Contents contentsOf(
      Report.Size size,
      Collection<String> classes,
      Map<String, Integer> methods,
      Map<String, String> members) {
    Map<String, Integer> kept = new TreeMap<>();
    Map<String, String> removedMembers = new TreeMap<>();
    SortedSet<String> removed = new TreeSet<>();
    for (String name : classes) {
      String simple = name.substring(name.lastIndexOf('/') + 1);
      Integer count = methods.get(name);
      if (count != null) {
        kept.put(simple, count);
        removedMembers.put(simple, members.getOrDefault(name, ""));
      } else if (!WITHOUT_NAME.matcher(simple).find()) {
        removed.add(simple);
      }
    }
    removedMembers.values().removeIf(String::isEmpty);
    return new Contents(
        size.name(), size.methodsBefore(), kept, String.join(" ", removed), removedMembers);
  }

  private static String packageOf(String internalName) {
    return internalName.substring(0, Math.max(0, internalName.lastIndexOf('/'))).replace('/', '.');
  }
}
