package dev.genet.internal.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.InputRejectedException;
import dev.genet.internal.job.Block;
import dev.genet.internal.job.BlockOpener;
import dev.genet.internal.job.DataKey;
import dev.genet.internal.job.Ledger;
import dev.genet.internal.job.LineChunks;
import dev.genet.internal.job.LoneRecords;
import dev.genet.internal.job.SealedSettings;
import dev.genet.internal.job.Span;
import dev.genet.internal.job.Step;
import dev.genet.internal.model.TextFiles;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** Decrypts the owner's files or a job's results, and keeps the ledger of what it has read. */
final class SealedFiles {
  /** Base64 adds a third. */
  private static final int LONGEST_SEALED_LINE = LineChunks.LONGEST_LINE / 2 * 3;

  private static final int LARGEST_SETTINGS = 2 << 20;

  final Ledger ledger;

  private final DataKey key;
  private final BlockOpener opener;
  private String place = "";

  /** One block for each writer, generation and kind. */
  private final Map<List<Object>, Block> origins = new HashMap<>();

  /** Where blocks of a file were first missing or out of order. */
  private @Nullable String gap;

  /** Gets the text, in the order of the files. */
  interface Sink {
    /** {@code block} is null for a line that was encrypted alone. */
    void accept(@Nullable Block block, Span text) throws IOException;
  }

  SealedFiles(DataKey key) {
    this.key = key;
    ledger = new Ledger(key);
    opener = new BlockOpener(key, ledger);
  }

  /** An editor or a mail program may have saved the file again. */
  static SealedSettings settingsIn(Path file, DataKey key) {
    try {
      String text =
          file.toFile().length() > LARGEST_SETTINGS
              ? ""
              : new String(Files.readAllBytes(file), UTF_8);
      return new SealedSettings(key, text.replaceAll("[\\s\ufeff]", ""));
    } catch (IOException e) {
      throw TextFiles.unreadable(file, e);
    } catch (InputRejectedException e) {
      throw changed(file.toString(), "settings");
    }
  }

  /** Its failures name the input, which the code that writes would take for the output's. */
  static InputStream open(Path input) {
    try {
      return new ProxyInputStream(Files.newInputStream(input)) {
        @Override
        protected void handleIOException(IOException e) {
          throw TextFiles.unreadable(input, e);
        }

        // A pipe cannot tell.
        @Override
        public int available() {
          return 0;
        }
      };
    } catch (IOException e) {
      throw TextFiles.unreadable(input, e);
    }
  }

  boolean hasReadAnything() {
    return !origins.isEmpty() || ledger.uncountable() > 0;
  }

  boolean areAllWrittenIn(Step step) {
    return origins.values().stream().allMatch(block -> step.wrote(key, block));
  }

  Optional<String> gap() {
    return Optional.ofNullable(gap);
  }

  void read(Path fileOrFolder, Sink sink) throws IOException {
    for (Path file : filesIn(fileOrFolder)) {
      try (InputStream in = new BufferedInputStream(open(file))) {
        in.mark(Block.MARK_BYTES);
        byte[] start = in.readNBytes(Block.MARK_BYTES);
        in.reset();
        if (Block.startsAt(start, 0, start.length)) {
          readBlocks(file, in, sink);
        } else {
          readLines(file, in, sink);
        }
      }
    }
  }

  /** A folder's markers and checksums start with an underscore or a dot. */
  private static List<Path> filesIn(Path input) {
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

  /** Whole files may have been joined into one. */
  private void readBlocks(Path file, InputStream in, Sink sink) throws IOException {
    Block before = null;
    try {
      for (long number = 1; ; number++) {
        place = file + ", block " + number;
        byte[] sealed = in.readNBytes(Block.HEADER_BYTES);
        Block block = sealed.length < Block.HEADER_BYTES ? null : Block.parse(sealed);
        if (block == null) {
          noteGapIf(before != null || sealed.length > 0);
          return;
        }
        sealed = Arrays.copyOf(sealed, block.sealedLength());
        int rest = sealed.length - Block.HEADER_BYTES;
        if (in.readNBytes(sealed, Block.HEADER_BYTES, rest) < rest) {
          noteGapIf(true);
          return;
        }
        byte[] plain = opener.open(sealed, block);
        origins.putIfAbsent(List.of(block.writer, block.generation, block.kind), block);
        noteGapIf(
            in.read() != '\n' || (before == null ? block.index != 0 : !block.follows(before)));
        before = block.kind == Block.Kind.END ? null : block;
        if (block.kind == Block.Kind.RECORDS) {
          throw changed(place, "text");
        }
        sink.accept(
            block, new Span().set(plain, 0, block.kind == Block.Kind.END ? 0 : plain.length));
      }
    } catch (InputRejectedException e) {
      throw changed(place, "a block");
    }
  }

  private void noteGapIf(boolean isThere) {
    if (isThere && gap == null) {
      gap = place;
    }
  }

  private void readLines(Path file, InputStream marked, Sink sink) throws IOException {
    InputStream in = BOMInputStream.builder().setInputStream(marked).get();
    BufferedReader lines = new BufferedReader(new InputStreamReader(bounded(in), ISO_8859_1));
    Span text = new Span();
    try {
      for (long number = 1; ; number++) {
        place = file + ":" + number;
        String line = lines.readLine();
        if (line == null) {
          return;
        }
        byte[] sealed = line.strip().getBytes(ISO_8859_1);
        if (sealed.length > 0) {
          LoneRecords.openLine(key, sealed, sealed.length, text);
          ledger.readUncountable();
          sink.accept(null, text);
        }
      }
    } catch (InputRejectedException e) {
      throw changed(place, "a line");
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

  private static CheckFailedException changed(String place, String what) {
    return new CheckFailedException(
        place
            + " was changed, or is not "
            + what
            + " that this key encrypted. Nothing was written. Check the file and the key. [GEN830]");
  }
}
