package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.classpath.ClassPath;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps a resource bundle in every language, since the locale is seldom a constant. */
public final class Bundles {
  private Bundles() {}

  public static void keep(Solver solver, String name, Reason forFiles, Reason forClasses) {
    ClassPath classPath = solver.program.classPath();
    String base = name.replace('.', '/');
    String end = base + Character.MAX_VALUE;
    String anyLocale = Pattern.quote(base) + "(_[^/.$]*)?";
    classPath.resources().subMap(base, end).keySet().stream()
        .filter(path -> path.matches(anyLocale + "\\.(properties|xml)"))
        .forEach(path -> solver.keepResource(path, forFiles));
    classPath.classes().subMap(base, end).keySet().stream()
        .filter(className -> className.matches(anyLocale))
        .map(solver.program::find)
        .filter(Objects::nonNull)
        .forEach(
            type -> {
              solver.keep(type, forClasses);
              Stream.ofNullable(type.declared("<init>()V"))
                  .forEach(constructor -> solver.use(constructor, forClasses));
            });
  }
}
