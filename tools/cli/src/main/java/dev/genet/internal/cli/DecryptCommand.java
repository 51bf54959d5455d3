package dev.genet.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.job.BlockSealer;
import dev.genet.internal.job.DataKey;
import dev.genet.internal.job.SealedSettings;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.WholeFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
    name = "decrypt",
    description = "Decrypts and checks what genet encrypt or a shielded job wrote.")
final class DecryptCommand extends OwnersCommand {
  @Option(
      names = "--job",
      paramLabel = "FILE",
      description =
          "The sealed settings of the job whose result this must be. Repeat it for a chain of jobs.")
  private List<Path> jobs = new ArrayList<>();

  @Option(
      names = "--only",
      paramLabel = "NAME",
      description =
          "Writes only this named output, or with \"" + BlockSealer.UNNAMED + "\" the job's own.")
  private @Nullable String only;

  @Option(
      names = "--unchecked",
      description = "Writes all that is authentic, even if parts are missing or repeated.")
  private boolean unchecked;

  @Parameters(
      index = "0",
      paramLabel = "IN",
      description = "An encrypted file, or a job's output folder.")
  private Path input;

  @Parameters(index = "1", paramLabel = "OUT", description = "The file to make.")
  private Path output;

  private final List<String> findings = new ArrayList<>();
  private final List<String> caveats = new ArrayList<>();
  private boolean hasChosenOutput;

  @Override
  public Integer call() {
    if (settings && (!jobs.isEmpty() || only != null || unchecked)) {
      throw new ParameterException(
          spec.commandLine(),
          "--settings says that IN holds settings. To check a job's result, leave it out.");
    }
    requireNew(output);
    DataKey key = readKey();
    return checking(
        () -> {
          WholeFile.create(output, out -> decrypt(key, out));
          findings.forEach(spec.commandLine().getOut()::println);
          caveats.forEach(spec.commandLine().getErr()::println);
        });
  }

  private void decrypt(DataKey key, OutputStream out) throws IOException {
    if (settings) {
      out.write(textOf(SealedFiles.settingsIn(input, key)).getBytes(UTF_8));
      return;
    }
    List<SealedSettings> named =
        jobs.stream().map(file -> SealedFiles.settingsIn(file, key)).toList();
    long chosen = only == null ? 0 : BlockSealer.outputOf(key, only);
    SealedFiles files = new SealedFiles(key);
    files.read(
        input,
        (block, text) -> {
          if (only == null || (block != null && block.output == chosen)) {
            hasChosenOutput = true;
            out.write(text.bytes, text.start, text.length);
          }
        });
    judge(files, new ResultCheck(key, files, named));
    if (only != null && !hasChosenOutput) {
      throw new BadInputException(
          input,
          "has no output named "
              + only
              + ". Check --only against the names of its files. [GEN833]");
    }
  }

  private void judge(SealedFiles files, ResultCheck check) {
    // Without --job, one file of a result may be all that is wanted, or the folder of one output.
    boolean isPart =
        jobs.isEmpty() && !check.isBalanced() && (!Files.isDirectory(input) || !check.isOfJob());
    Optional<String> obstacle =
        files
            .gap()
            .map(place -> place + " is missing, repeated or out of order. Copy the file again")
            .or(
                () ->
                    check.obstacle().filter(unused -> !isPart).map(reason -> input + " " + reason));
    if (obstacle.isPresent() && !unchecked) {
      throw new CheckFailedException(
          obstacle.get()
              + ". Nothing was written, but --unchecked would write what is there. [GEN833]");
    } else if (obstacle.isPresent()) {
      caveats.add("unchecked: " + obstacle.get() + ".");
    } else if (isPart) {
      caveats.add(
          "unchecked: "
              + input
              + " is only a part of a job's result. Name the whole output folder, and choose with --only.");
    } else if (files.ledger.uncountable() > 0) {
      caveats.add(
          "unchecked: "
              + input
              + " has or comes from records that were encrypted one by one, so some may be missing or repeated. Encrypt the job's input again.");
    } else if (check.isOfJob() && !check.isOfLastJobAlone()) {
      caveats.add(
          "unchecked: "
              + input
              + " has files from several sources. Decrypt each job's output folder by itself.");
    } else if (check.isOfJob()) {
      findings.add(check.findings());
      check.caveat().ifPresent(caveats::add);
    } else if (!files.hasReadAnything()) {
      caveats.add("unchecked: " + input + " holds nothing, not even the end of an empty file.");
    }
  }

  private static String textOf(SealedSettings sealed) {
    StringBuilder text = new StringBuilder();
    if (sealed.input != null) {
      text.append("# Sealed for an input of ")
          .append(ResultCheck.sizeOf(sealed.input))
          .append('\n');
    }
    sealed.values.forEach(
        (name, value) -> text.append(name).append('=').append(value).append('\n'));
    return text.toString();
  }
}
