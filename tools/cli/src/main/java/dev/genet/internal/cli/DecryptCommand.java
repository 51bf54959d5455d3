package dev.genet.internal.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.InputRejectedException;
import dev.genet.ShieldKey;
import dev.genet.internal.model.TextFiles;
import dev.genet.internal.model.WholeFile;
import dev.genet.internal.shield.SealedLines;
import dev.genet.internal.shield.SealedSettings;
import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.input.BOMInputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "decrypt", description = "Decrypts what genet encrypt or a shielded job wrote.")
final class DecryptCommand extends OwnersCommand {
  /** Base64 adds a third. */
  private static final int LONGEST_SEALED_LINE = SealedLines.LONGEST_LINE / 2 * 3;

  @Parameters(
      index = "0",
      paramLabel = "IN",
      description = "An encrypted file, or a job's output folder.")
  private Path input;

  @Parameters(index = "1", paramLabel = "OUT", description = "The file to make.")
  private Path output;

  private String place = "";

  @Override
  public Integer call() {
    requireNew(output);
    ShieldKey key = readKey();
    List<Path> files = inputFiles();
    try {
      WholeFile.create(
          output,
          out -> {
            for (Path file : files) {
              decrypt(key, file, out);
            }
          });
      return Genet.DONE;
    } catch (InputRejectedException e) {
      spec.commandLine()
          .getErr()
          .println(
              "failed: "
                  + place
                  + " was changed, or is not "
                  + (settings ? "settings" : "a line")
                  + " that this key encrypted. Nothing was written. Check the file and the key. [GEN830]");
      return Genet.CHECK_FAILED;
    }
  }

  /** A folder's markers and checksums start with an underscore or a dot. */
  private List<Path> inputFiles() {
    try (Stream<Path> found = Files.walk(input, FileVisitOption.FOLLOW_LINKS)) {
      return found
          .filter(file -> !Files.isDirectory(file))
          .filter(file -> !input.relativize(file).toString().matches("(?s)(.*/)?[_.].*"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw TextFiles.unreadable(input, e);
    } catch (UncheckedIOException e) {
      throw TextFiles.unreadable(input, Objects.requireNonNull(e.getCause()));
    }
  }

  private void decrypt(ShieldKey key, Path file, OutputStream out) throws IOException {
    try (InputStream in = BOMInputStream.builder().setInputStream(open(file)).get();
        BufferedReader lines = new BufferedReader(new InputStreamReader(bounded(in), ISO_8859_1))) {
      for (long number = 1; ; number++) {
        place = file + ":" + number;
        String line = lines.readLine();
        if (line == null) {
          return;
        }
        decryptLine(key, line.strip(), out);
      }
    }
  }

  /** A large file of another kind may have no line break, and must not fill the heap. */
  private static InputStream bounded(InputStream in) {
    return new FilterInputStream(in) {
      private int unbroken;

      @Override
      public int read(byte[] bytes, int start, int most) throws IOException {
        int count = super.read(bytes, start, most);
        for (int i = start; i < start + count; i++) {
          unbroken = bytes[i] == '\n' || bytes[i] == '\r' ? 0 : unbroken + 1;
        }
        if (unbroken > LONGEST_SEALED_LINE) {
          throw new InputRejectedException("Too long");
        }
        return count;
      }
    };
  }

  private void decryptLine(ShieldKey key, String sealed, OutputStream out) throws IOException {
    if (sealed.isEmpty()) {
      return;
    }
    if (settings) {
      for (Map.Entry<String, String> setting : SealedSettings.open(key, sealed).entrySet()) {
        out.write((setting.getKey() + "=" + setting.getValue() + "\n").getBytes(UTF_8));
      }
    } else {
      byte[] plain = SealedLines.open(key, sealed.getBytes(ISO_8859_1), sealed.length()).bytes;
      out.write(plain, SealedLines.Line.START, plain.length - SealedLines.Line.START);
    }
  }
}
