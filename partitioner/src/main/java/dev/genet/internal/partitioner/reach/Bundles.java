package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.classpath.ClassPath;
import java.util.regex.Pattern;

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
        .forEach(type -> ResourceLookups.construct(solver, type, forClasses));
  }
}
