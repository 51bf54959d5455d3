package dev.genet.internal.partitioner.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.genet.internal.host.Build;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.partitioner.report.Provenance;
import dev.genet.internal.partitioner.sign.DigestList;
import dev.genet.internal.wire.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Replaces an output folder as a whole. All is written to a draft beside it, which takes its place
 * by two renames. If a build is killed between those, the next one puts the old folder back.
 */
public final class OutputFolder implements Closeable {
  private static final Set<String> OWN_NAMES =
      Set.of(
          "enclave.jar",
          "host.jar",
          "runtime",
          "report.html",
          "report.json",
          Build.NAME_FILE,
          Provenance.FILE,
          DigestList.LIST,
          DigestList.SIGNATURE);
  private static final String WORK = ".genet-work-";

  private final Path target;
  private final Path work;

  private OutputFolder(Path target, Path work) {
    this.target = target;
    this.work = work;
  }

  public static OutputFolder open(Path given) throws IOException {
    Path target = Files.exists(given) ? given.toRealPath() : given.toAbsolutePath().normalize();
    requireReplaceable(target);
    Path parent = Files.createDirectories(target.getParent());
    String prefix =
        WORK
            + Bytes.sha256(String.valueOf(target.getFileName()).getBytes(UTF_8)).substring(0, 8)
            + "-";
    try (DirectoryStream<Path> siblings = Files.newDirectoryStream(parent, prefix + "*")) {
      for (Path abandoned : siblings) {
        Matcher owner =
            Pattern.compile("(\\d{1,9})-\\d+")
                .matcher(String.valueOf(abandoned.getFileName()).substring(prefix.length()));
        if (owner.matches() && ProcessHandle.of(Long.parseLong(owner.group(1))).isEmpty()) {
          new OutputFolder(target, abandoned).close();
        }
      }
    }
    OutputFolder output =
        new OutputFolder(
            target,
            Files.createTempDirectory(parent, prefix + ProcessHandle.current().pid() + "-"));
    Files.createDirectory(output.draft());
    return output;
  }

  /** Whether a folder is an output or a draft, and so is no input even inside the class path. */
  public static boolean isGenets(Path folder) {
    return String.valueOf(folder.getFileName()).startsWith(WORK)
        || Stream.of("runtime/genet/launcher", "enclave.jar", "host.jar", DigestList.SIGNATURE)
                .filter(name -> Files.exists(folder.resolve(name)))
                .count()
            >= 3;
  }

  public Path draft() {
    return work.resolve("new");
  }

  public void publish() throws IOException {
    requireReplaceable(target);
    if (Files.exists(target)) {
      Files.move(target, previous(), StandardCopyOption.ATOMIC_MOVE);
    }
    Files.move(draft(), target, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    if (!Files.exists(target) && Files.exists(previous()) && Files.exists(draft())) {
      Files.move(previous(), target, StandardCopyOption.ATOMIC_MOVE);
    }
    try {
      MoreFiles.deleteRecursively(work, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (NoSuchFileException e) {
      // Another build cleared up first.
    }
  }

  private Path previous() {
    return work.resolve("old");
  }

  private static void requireReplaceable(Path target) throws IOException {
    if (!Files.exists(target)) {
      return;
    }
    if (!Files.isDirectory(target)) {
      throw new BadInputException(
          target, "is a file. Name a new or empty folder as the output. [GEN406]");
    }
    List<String> names;
    try (Stream<Path> children = Files.list(target)) {
      names = children.map(child -> String.valueOf(child.getFileName())).sorted().toList();
    }
    if (!names.isEmpty() && !isGenets(target)) {
      throw new BadInputException(
          target,
          "is not empty, and Genet did not make it. Name a new or empty folder as the output. [GEN406]");
    }
    List<String> foreign = names.stream().filter(name -> !OWN_NAMES.contains(name)).toList();
    if (!foreign.isEmpty()) {
      throw new BadInputException(
          target,
          "holds "
              + String.join(", ", foreign)
              + ", which Genet did not write and would delete. Move that away first. [GEN406]");
    }
  }
}
