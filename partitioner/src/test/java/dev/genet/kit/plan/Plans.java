package dev.genet.kit.plan;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostic;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Application;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.partitioner.plan.Planner;
import dev.genet.kit.Project;
import dev.genet.kit.program.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** From source text to a plan, in memory. Rules are as {@link Project#xml} takes them. */
public final class Plans {
  private Plans() {}

  public static Plan of(Project project, String... rules) {
    return of(project.classPath(), project.configure(rules));
  }

  public static Plan of(List<Path> paths, Path genetXml) {
    Diagnostics diagnostics = new Diagnostics();
    try (ClassPath classPath =
        ClassPath.open(paths, Programs.JDK.target(), folder -> false, diagnostics)) {
      Program program = new Program(classPath, Programs.PLATFORM);
      Application application = Application.read(genetXml, program, diagnostics);
      return Planner.plan(
          application.program(), application.configuration(), Cache.NONE, diagnostics);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Requires a refusal, and returns its errors as the command prints them. */
  public static String refusal(Project project, String... rules) {
    return lines("error", assertThrows(BadInputException.class, () -> of(project, rules)).errors());
  }

  /** As the command prints them. */
  public static String warnings(Plan plan) {
    return lines("warning", plan.warnings());
  }

  /** The enclave's classes and members, named as in reports: {@code a.B#m(int)}. */
  public static List<String> kept(Plan plan) {
    return plan.enclave().items().keySet().stream().map(Symbol::toString).toList();
  }

  /** Of those, the classes with instances and the methods whose code can run. */
  public static List<String> live(Plan plan) {
    return plan.enclave().live().map(Symbol::toString).toList();
  }

  /** Every edge that keeps the item, such as {@code called <- a.B#m(int)}. */
  public static List<String> why(Plan plan, String item) {
    return plan.enclave().items().entrySet().stream()
        .filter(kept -> kept.getKey().toString().equals(item))
        .flatMap(kept -> kept.getValue().edges().stream())
        .map(Object::toString)
        .toList();
  }

  private static String lines(String kind, List<Diagnostic> diagnostics) {
    return diagnostics.stream().map(one -> kind + ": " + one + "\n").collect(Collectors.joining());
  }
}
