package dev.genet.internal.cli;

import dev.genet.internal.job.DataKey;
import dev.genet.internal.job.Ledger;
import dev.genet.internal.job.SealedSettings;
import dev.genet.internal.job.Step;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges by its ledger whether a result is that of the owner's jobs, on all of their input. */
final class ResultCheck {
  private final SealedFiles files;
  private final Ledger result;
  private final List<SealedSettings> jobs;

  /** That of reading the first job's input, if its settings name it. */
  private final @Nullable Ledger input;

  /** What the result's ledger has to balance with. */
  private final Ledger expected;

  /** Those that the input had not passed through already. */
  private final List<Step> steps;

  /** {@code jobs} are in the order in which they ran, and may be none. */
  ResultCheck(DataKey key, SealedFiles files, List<SealedSettings> jobs) {
    this.files = files;
    result = files.ledger;
    this.jobs = jobs;
    input = jobs.isEmpty() ? null : jobs.get(0).input;
    expected = input != null ? input : new Ledger(key);
    Set<Step> all = result.steps();
    steps =
        all.stream()
            .filter(step -> !expected.steps().contains(step))
            .filter(
                step ->
                    !step.isWithoutInput()
                        || all.stream()
                            .noneMatch(other -> !other.isWithoutInput() && other.isOfSameJob(step)))
            .toList();
  }

  /** Whether a job's account was among what was read. */
  boolean isOfJob() {
    return !steps.isEmpty();
  }

  /** Or a file of the input could count as read, by lying among the results. */
  boolean isOfLastJobAlone() {
    return isOfJob()
        && steps.stream()
            .filter(step -> step.isWithoutInput() || step.equals(steps.get(steps.size() - 1)))
            .anyMatch(files::areAllWrittenIn);
  }

  boolean isBalanced() {
    return result.hasBalanceOf(expected);
  }

  /** Why the result does not pass, and the remedy. */
  Optional<String> obstacle() {
    if (!jobs.isEmpty() && !isOfJob() && (input != null || result.uncountable() == 0)) {
      return Optional.of("has no account of this job. Name the job's whole output folder");
    } else if (!jobs.isEmpty() && isOfJob() && !passedThroughTheJobs()) {
      return Optional.of(
          "is the result of another job than --job names. It came from "
              + chain()
              + ". Give --job once for each job that you ran, in their order");
    } else if (!jobs.isEmpty() && isOfJob() && !isOfLastJobAlone()) {
      return Optional.of(
          "has a file that the job did not write. Name the job's output folder, with nothing added");
    } else if (!isBalanced()) {
      return Optional.of(
          "does not add up: a part of the input or of the output was left out or counted twice. Name the job's whole output folder, or run the job again");
    } else if (input != null && !result.hasInputOf(input)) {
      return Optional.of(
          "comes from other input than the job's settings name: from "
              + sizeOf(result)
              + ", where they name "
              + sizeOf(input)
              + ". Run the job on that input");
    }
    return Optional.empty();
  }

  /** For a job's result without an obstacle, whose input had no uncountable records. */
  String findings() {
    return "checked: "
        + sizeOf(result)
        + " passed through "
        + chain()
        + ". Each block and each shuffled record counted once.";
  }

  /** What the host could still have chosen. */
  Optional<String> caveat() {
    if (jobs.isEmpty()) {
      return Optional.of(
          "unchecked: whether that is your job, on your input. Pass its sealed settings with --job.");
    } else if (input == null) {
      return Optional.of(
          "unchecked: whether that is your input. Seal the job's settings with --input.");
    }
    return jobs.stream().allMatch(SealedSettings::namesClasses)
        ? Optional.empty()
        : Optional.of("note: The settings name no classes, so see that those above are the job's.");
  }

  static String sizeOf(Ledger ledger) {
    return counted(ledger.files(), "file")
        + " of "
        + counted(ledger.blocks(), "block")
        + (ledger.uncountable() == 0
            ? ""
            : " and " + counted(ledger.uncountable(), "single record"));
  }

  /** A job that read nothing has no place in the order. */
  private boolean passedThroughTheJobs() {
    Stream<String> taken = steps.stream().map(step -> step.job);
    Stream<String> named = jobs.stream().map(settings -> settings.job);
    return steps.stream().anyMatch(Step::isWithoutInput)
        ? taken.sorted().toList().equals(named.sorted().toList())
        : taken.toList().equals(named.toList());
  }

  private String chain() {
    return steps.stream().map(step -> step.stages).collect(Collectors.joining("; then "));
  }

  private static String counted(long count, String thing) {
    return count + " " + thing + (count == 1 ? "" : "s");
  }
}
