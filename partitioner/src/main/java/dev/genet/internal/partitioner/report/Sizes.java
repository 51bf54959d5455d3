package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.partitioner.jdk.JdkSlice;
import dev.genet.internal.partitioner.jdk.JdkSurvey;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.taint.ProgramWeaver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Counts classes and methods before and after, for each library and each of its packages. */
final class Sizes {
  static final String GENET = "Genet's runtime";

  final List<Report.Size> classPath = new ArrayList<>();

  /** The JDK's modules, and Genet's runtime. */
  final List<Report.Size> platform = new ArrayList<>();

  final Map<String, List<Report.Size>> packages = new LinkedHashMap<>();

  Sizes(Program program, Slice slice, JdkSlice jdk, JdkSurvey survey, boolean woven) {
    IdentityHashMap<Container, List<String>> names = new IdentityHashMap<>();
    program
        .classNames()
        .forEach(
            name ->
                names
                    .computeIfAbsent(
                        Objects.requireNonNull(program.containerOf(name)), key -> new ArrayList<>())
                    .add(name));
    Map<String, Integer> after = new HashMap<>();
    slice
        .classes()
        .forEach(
            type ->
                after.put(
                    type.name(),
                    count(
                        type,
                        m -> slice.reached().contains(m) || (m.isAbstract() && slice.keeps(m)))));
    jdk.classes().forEach(type -> after.put(type.name(), count(type, jdk::keepsCodeOf)));
    if (woven) {
      after.computeIfPresent(ProgramWeaver.GAINS_A_METHOD, (name, methods) -> methods + 1);
    }
    for (Container container : program.classPath().containers()) {
      add(
          classPath,
          container.label(),
          names.getOrDefault(container, List.of()).stream(),
          name ->
              Stream.ofNullable(program.skim(name))
                  .mapToInt(node -> node.methods.size())
                  .findAny()
                  .orElse(-1),
          after);
    }
    for (JdkModule module : program.jdk().modules().values()) {
      add(platform, module.label(), module.classNames(), survey::methodsOf, after);
    }
    Container runtime = jdk.program().runtime();
    add(
        platform,
        GENET,
        runtime.files().stream()
            .filter(file -> file.endsWith(".class"))
            .map(FilenameUtils::removeExtension),
        name -> JdkSurvey.countMethods(runtime.read(name + ".class")),
        after);
  }

  static Report.Size sum(String name, Stream<Report.Size> parts) {
    return parts.reduce(new Report.Size(name, 0, 0, 0, 0), Sizes::plus);
  }

  /** A class that no JVM could load has a negative number of methods. */
  private void add(
      List<Report.Size> to,
      String label,
      Stream<String> names,
      ToIntFunction<String> methodsBefore,
      Map<String, Integer> after) {
    Map<String, Report.Size> byPackage = new TreeMap<>();
    names.forEach(
        name -> {
          int before = methodsBefore.applyAsInt(name);
          String inPackage = FilenameUtils.getPathNoEndSeparator(name).replace('/', '.');
          if (before >= 0) {
            byPackage.merge(
                inPackage,
                new Report.Size(
                    inPackage,
                    1,
                    after.containsKey(name) ? 1 : 0,
                    before,
                    after.getOrDefault(name, 0)),
                Sizes::plus);
          }
        });
    if (!byPackage.isEmpty()) {
      to.add(sum(label, byPackage.values().stream()));
      packages.computeIfAbsent(label, key -> new ArrayList<>()).addAll(byPackage.values());
    }
  }

  private static int count(ClassInfo type, Predicate<MethodInfo> stays) {
    return (int) type.methods().stream().filter(stays).count();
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
