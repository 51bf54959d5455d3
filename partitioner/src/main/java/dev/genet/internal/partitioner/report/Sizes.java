package dev.genet.internal.partitioner.report;

import com.google.common.collect.Maps;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.MethodCounts;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.partitioner.jdk.PackageSize;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts classes and methods before and after, for each library and each of its packages. */
final class Sizes {
  final List<Report.Size> libraries = new ArrayList<>();
  final Map<String, List<Report.Size>> packages = new LinkedHashMap<>();

  static Sizes ofClassPath(Program program, Cache cache, List<KeptGraph.Node> nodes) {
    Map<String, Integer> after = new HashMap<>();
    for (KeptGraph.Node node : nodes) {
      after.merge(node.item.owner(), node.hasCode ? 1 : 0, Integer::sum);
    }
    Sizes sizes = new Sizes();
    for (Container container : program.classPath().containers()) {
      sizes.count(
          container.label(),
          Maps.filterKeys(
              MethodCounts.of(container, cache), name -> program.containerOf(name) == container),
          after);
    }
    return sizes;
  }

  /** Both maps give the number of methods by a class's internal name. */
  void count(String library, Map<String, Integer> before, Map<String, Integer> after) {
    Map<String, Report.Size> byFolder = new HashMap<>();
    for (Map.Entry<String, Integer> type : before.entrySet()) {
      String folder = type.getKey().substring(0, Math.max(0, type.getKey().lastIndexOf('/')));
      Integer kept = after.get(type.getKey());
      byFolder.merge(
          folder,
          new Report.Size(
              folder, 1, kept == null ? 0 : 1, type.getValue(), kept == null ? 0 : kept),
          Sizes::plus);
    }
    Map<String, Report.Size> byPackage = new TreeMap<>();
    for (Report.Size size : byFolder.values()) {
      String name = size.name().replace('/', '.');
      byPackage.put(name, sum(name, List.of(size)));
    }
    add(library, List.copyOf(byPackage.values()));
  }

  void add(String library, List<Report.Size> itsPackages) {
    if (!itsPackages.isEmpty()) {
      libraries.add(sum(library, itsPackages));
      packages.computeIfAbsent(library, key -> new ArrayList<>()).addAll(itsPackages);
    }
  }

  static Report.Size ofGenerated(Collection<byte[]> classFiles) {
    int methods = classFiles.stream().mapToInt(PackageSize::countMethods).sum();
    return new Report.Size("generated", classFiles.size(), classFiles.size(), methods, methods);
  }

  static Report.Size sum(String name, List<Report.Size> parts) {
    Report.Size sum = new Report.Size(name, 0, 0, 0, 0);
    for (Report.Size part : parts) {
      sum = plus(sum, part);
    }
    return sum;
  }

  private static Report.Size plus(Report.Size a, Report.Size b) {
    return new Report.Size(
        a.name(),
        a.classesBefore() + b.classesBefore(),
        a.classesAfter() + b.classesAfter(),
        a.methodsBefore() + b.methodsBefore(),
        a.methodsAfter() + b.methodsAfter());
  }
}
