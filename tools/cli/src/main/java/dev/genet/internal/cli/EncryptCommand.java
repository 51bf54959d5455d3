package dev.genet.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.job.Block;
import dev.genet.internal.job.BlockSealer;
import dev.genet.internal.job.DataKey;
import dev.genet.internal.job.Ledger;
import dev.genet.internal.job.LineChunks;
import dev.genet.internal.job.Lines;
import dev.genet.internal.job.SealedSettings;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.WholeFile;
import dev.genet.internal.shield.KeyFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(name = "encrypt", description = "Encrypts a text file, or a job's settings, for a shield.")
final class EncryptCommand extends OwnersCommand {
  @Option(
      names = "--new-key",
      description = "First adds a random key to the key file, which is made if need be.")
  private boolean newKey;

  @Option(
      names = "--as-typed",
      description =
          "With --settings, takes quotes and what looks like a comment as part of a value.")
  private boolean asTyped;

  @Option(
      names = "--input",
      paramLabel = "PATH",
      description =
          "With --settings, an encrypted file or a folder that the job is to read. Repeat it for each.")
  private List<Path> jobInputs = new ArrayList<>();

  @Parameters(index = "0", paramLabel = "IN", description = "The plain file.")
  private Path input;

  @Parameters(index = "1", paramLabel = "OUT", description = "The file to make.")
  private Path output;

  private long sealedLines;

  @Override
  public Integer call() {
    if (!jobInputs.isEmpty() && (!settings || newKey)) {
      throw new ParameterException(
          spec.commandLine(), "--input needs --settings, and the key that the input has already.");
    }
    requireNew(output);
    if (!Files.isReadable(input) || Files.isDirectory(input)) {
      throw new BadInputException(input, "is no file that can be read. Check the path. [GEN401]");
    }
    Map<String, String> named = settings ? SettingsFile.read(input, asTyped) : Map.of();
    DataKey key = newKey ? generateKey() : readKey();
    return checking(
        () ->
            WholeFile.create(
                output,
                out -> {
                  if (settings) {
                    out.write(
                        (SealedSettings.seal(key, named, ledgerOfInputs(key)) + "\n")
                            .getBytes(UTF_8));
                  } else {
                    sealText(key, out);
                  }
                }));
  }

  private DataKey generateKey() {
    try {
      return new DataKey(KeyFile.add(keys, DataKey.NAME));
    } catch (FileAlreadyExistsException e) {
      throw new BadInputException(
          keys, "got no new key, since it has one. To use that, leave out --new-key. [GEN830]");
    } catch (IOException e) {
      throw new BadInputException(
          keys,
          "got no new key ("
              + e
              + "). Check the path, the permissions and the free space. [GEN401]");
    }
  }

  private @Nullable Ledger ledgerOfInputs(DataKey key) throws IOException {
    SealedFiles files = new SealedFiles(key);
    for (Path named : jobInputs) {
      files.read(
          named,
          (block, text) -> {
            if (block == null) {
              throw new BadInputException(
                  named,
                  "has lines that were encrypted one by one, which a job cannot count. Decrypt it, and encrypt it again. [GEN833]");
            }
          });
    }
    if (files.gap().isPresent()) {
      throw new CheckFailedException(
          files.gap().get()
              + " is missing, repeated or out of order. Copy the file again. [GEN833]");
    }
    return jobInputs.isEmpty() ? null : files.ledger;
  }

  private void sealText(DataKey key, OutputStream out) throws IOException {
    BlockSealer file = new BlockSealer(key);
    LineChunks chunks =
        new LineChunks(
            (text, length) -> {
              out.write(file.seal(Block.Kind.LINES, Block.OF_OWNER, text, length));
              out.write('\n');
              for (int at = 0; at < length; sealedLines++) {
                at = Lines.afterBreak(text, Lines.nextBreak(text, at, length), length);
              }
            });
    try (InputStream in = SealedFiles.open(input)) {
      in.transferTo(chunks);
    } catch (LineChunks.LineTooLongException e) {
      throw new BadInputException(input + ":" + (sealedLines + 1), String.valueOf(e.getMessage()));
    }
    chunks.close();
    out.write(file.seal(Block.Kind.END, Block.OF_OWNER, new byte[0], 0));
    out.write('\n');
  }
}
