package dev.genet.internal.attestation;

import static java.util.stream.Collectors.joining;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.TextFiles;
import dev.genet.internal.model.WholeFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The latest evaluation that a key service has seen for each kind of platform. A file keeps it from
 * one run to the next; docs/formats.md describes that.
 */
public final class EvaluationFloor {
  private static final String HEADER = "genet-tcb 1";

  private final Path file;
  private final Map<String, Evaluation> highest = new TreeMap<>();

  public EvaluationFloor(Path file) {
    this.file = file;
  }

  /** Intel must have signed them, or anyone could shut a kind of platform out for good. */
  synchronized void raiseTo(List<Evaluation> genuine) {
    // Each time, since other services may share the file.
    List<Evaluation> stored = read();
    stored.forEach(this::raise);
    genuine.forEach(this::raise);
    if (!stored.equals(List.copyOf(highest.values()))) {
      WholeFile.replace(
          file,
          highest.values().stream()
              .map(one -> one.fmspc() + " " + one.tcbInfo() + " " + one.qeIdentity() + "\n")
              .collect(joining("", HEADER + "\n", "")));
    }
  }

  synchronized void requireReachedBy(Evaluation evaluation) {
    Evaluation floor = Objects.requireNonNullElse(highest.get(evaluation.fmspc()), evaluation);
    QuoteRefusedException.require(
        !evaluation.isBelow(floor),
        ("The collateral of FMSPC %s has the TCB evaluation data number %s, and this service has seen %s."
                + " Renew it. To go back on purpose, stop the service and remove %s. [GEN813]")
            .formatted(floor.fmspc(), evaluation.numbers(), floor.numbers(), file.getFileName()));
  }

  private void raise(Evaluation evaluation) {
    highest.merge(evaluation.fmspc(), evaluation, Evaluation::raisedTo);
  }

  private List<Evaluation> read() {
    if (Files.notExists(file)) {
      return List.of();
    }
    List<String> lines =
        file.toFile().length() > Collateral.LARGEST_FILE
            ? List.of()
            : TextFiles.read(file).strip().lines().map(String::strip).toList();
    if (lines.isEmpty()
        || !lines.get(0).equals(HEADER)
        || !lines.stream().skip(1).allMatch(line -> line.matches("[0-9a-f]+( \\d{1,9}){2}"))) {
      throw new BadInputException(
          file,
          "is no record of TCB evaluation data numbers. Restore it, or name another file with --tcb-record. [GEN813]");
    }
    return lines.stream()
        .skip(1)
        .map(line -> line.split(" ", -1))
        .map(
            words ->
                new Evaluation(words[0], Integer.parseInt(words[1]), Integer.parseInt(words[2])))
        .toList();
  }
}
