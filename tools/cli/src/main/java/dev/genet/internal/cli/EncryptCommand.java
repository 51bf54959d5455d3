package dev.genet.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.ShieldKey;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.WholeFile;
import dev.genet.internal.shield.SealedLines;
import dev.genet.internal.shield.SealedSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "encrypt",
    description = "Encrypts a text file line by line, or a job's settings, for a shield.")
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

  @Parameters(index = "0", paramLabel = "IN", description = "The plain file.")
  private Path input;

  @Parameters(index = "1", paramLabel = "OUT", description = "The file to make.")
  private Path output;

  private long sealedLines;

  @Override
  public Integer call() {
    requireNew(output);
    if (!Files.isReadable(input) || Files.isDirectory(input)) {
      throw new BadInputException(input, "is no file that can be read. Check the path. [GEN401]");
    }
    Map<String, String> named = settings ? SettingsFile.read(input, asTyped) : Map.of();
    ShieldKey key = newKey ? generateKey() : readKey();
    WholeFile.create(
        output,
        out -> {
          if (settings) {
            out.write((SealedSettings.seal(key, named) + "\n").getBytes(UTF_8));
          } else {
            sealLines(key, out);
          }
        });
    return Genet.DONE;
  }

  private ShieldKey generateKey() {
    try {
      return ShieldKey.generate(keys, SealedLines.KEY);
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

  private void sealLines(ShieldKey key, OutputStream out) throws IOException {
    SealedLines.Sink lines =
        line -> {
          out.write(line);
          out.write('\n');
          sealedLines++;
        };
    try (InputStream in = open(input);
        OutputStream sealer = new SealedLines.Sealer(key, lines)) {
      in.transferTo(sealer);
    } catch (SealedLines.LineTooLongException e) {
      throw new BadInputException(input + ":" + (sealedLines + 1), String.valueOf(e.getMessage()));
    }
  }
}
