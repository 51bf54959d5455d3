package dev.genet.internal.audit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far a build lets its enclave grow.
 *
 * @param baseline an earlier output folder, since which nothing may have entered or been loosened
 * @param failOnChange whether nothing may have changed either
 */
public record Budget(
    @Nullable Integer maxClasses,
    @Nullable Integer maxMethods,
    @Nullable Path baseline,
    boolean failOnChange) {
  /** For a folder that is as it was signed. {@code growth} gets what is new since the baseline. */
  public List<String> problemsOf(Path folder, Consumer<String> growth) {
    if (failOnChange && baseline == null) {
      return List.of(
          "failOnChange needs a baseline to compare with. Name the folder that was approved.");
    }
    if (maxClasses == null && maxMethods == null && baseline == null) {
      return List.of();
    }
    Enclave enclave = Enclave.open(folder);
    List<String> problems = new ArrayList<>();
    excess("classes", enclave.classCount(), maxClasses, "maxClasses").forEach(problems::add);
    excess("methods", enclave.methodCount(), maxMethods, "maxMethods").forEach(problems::add);
    Difference difference =
        baseline == null ? null : Difference.between(Enclave.open(baseline), enclave);
    String verdict = difference == null ? null : difference.verdict(true, failOnChange);
    if (difference != null && verdict != null) {
      difference.text().forEach(growth);
      problems.add(
          "The enclave has "
              + verdict
              + " since "
              + baseline
              + ". Undo that, or make it the baseline.");
    }
    return problems;
  }

  private static Stream<String> excess(
      String what, long count, @Nullable Integer most, String parameter) {
    return most == null || count <= most
        ? Stream.empty()
        : Stream.of(
            "The enclave keeps %s %s, and %s is %s. See genet why for what brings them in, or raise it."
                .formatted(count, what, parameter, most));
  }
}
