package dev.genet.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.ShieldKey;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.TextFiles;
import dev.genet.internal.shield.SealedLines;
import dev.genet.internal.shield.SealedSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "encrypt",
    description = "Encrypts a text file line by line, or a job's settings, for a shield.")
final class EncryptCommand extends OwnersCommand {
  private static final int LARGEST_SETTINGS = 1 << 20;

  @Option(
      names = "--new-key",
      description = "First adds a random key to the key file, which is made if need be.")
  private boolean newKey;

  @Parameters(index = "0", paramLabel = "IN", description = "The plain file.")
  private Path input;

  @Parameters(index = "1", paramLabel = "OUT", description = "The file to make.")
  private Path output;

  @Override
  public Integer call() {
    requireNew(output);
    if (!Files.isReadable(input) || Files.isDirectory(input)) {
      throw new BadInputException(input, "is no file that can be read. Check the path.");
    }
    Map<String, String> named = settings ? readSettings() : Map.of();
    ShieldKey key = newKey ? generateKey() : readKey();
    write(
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
    } catch (IOException e) {
      throw new BadInputException(
          keys,
          "got no new key ("
              + e.getMessage()
              + "). To use the one that it has, leave out --new-key.");
    }
  }

  private void sealLines(ShieldKey key, OutputStream out) throws IOException {
    SealedLines.Sink lines =
        line -> {
          out.write(line);
          out.write('\n');
        };
    try (OutputStream sealer = new SealedLines.Sealer(key, lines)) {
      Files.copy(input, sealer);
    }
  }

  /** Not a properties file, whose escapes would quietly change a regular expression. */
  private Map<String, String> readSettings() {
    if (input.toFile().length() > LARGEST_SETTINGS) {
      throw new BadInputException(
          input, "is larger than 1 MB. Leave out --settings to encrypt data.");
    }
    Map<String, String> named = new LinkedHashMap<>();
    List<String> lines = TextFiles.read(input).lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      String[] halves = lines.get(i).split("=", 2);
      if (halves[0].startsWith("#") || lines.get(i).isEmpty()) {
        continue;
      }
      if (halves.length < 2
          || halves[0].isEmpty()
          || lines.get(i).contains("\ufffd")
          || named.put(halves[0].strip(), halves[1].strip()) != null) {
        throw new BadInputException(
            input + ":" + (i + 1),
            "is not a new setting in UTF-8. Write each once, as name=value.");
      }
    }
    return named;
  }
}
