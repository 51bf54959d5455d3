package dev.genet.internal.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.audit.FolderVerifier;
import dev.genet.internal.partitioner.Request;
import dev.genet.internal.partitioner.sign.DigestList;
import dev.genet.internal.wire.Bytes;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Remembers what an output was made from. Its file has a digest of all inputs and of the output,
 * and then the paths of the inputs. Contents count and times do not, since Maven rewrites files.
 */
final class Stamp {
  /**
   * All of a JDK that a build may read, copy or run. Updates change some of it one file at a time.
   */
  private static final List<String> OF_THE_JDK =
      List.of("bin/java", "conf", "legal", "lib", "release");

  private final Path file;
  private final Request request;
  private final List<Path> watched;

  Stamp(Path folder, Request request, List<Path> watched) {
    this.file = folder.resolve(Bytes.sha256(request.output().toString().getBytes(UTF_8)));
    this.request = request;
    this.watched = watched;
  }

  boolean isCurrent() throws IOException {
    List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
    return !lines.isEmpty()
        && lines.get(0).equals(digest(lines.stream().skip(1).map(Path::of).toList()))
        && FolderVerifier.isAsSigned(request.output());
  }

  void save(List<Path> inputs) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(
        file,
        Stream.concat(Stream.of(digest(inputs)), inputs.stream().map(Path::toString)).toList());
  }

  private String digest(List<Path> inputs) throws IOException {
    List<Path> roots = new ArrayList<>(inputs);
    roots.addAll(watched);
    Collections.addAll(roots, request.configuration(), request.output().resolve(DigestList.LIST));
    String settings = request.key().fingerprint() + request.classPath() + request.sgxKey();
    return Bytes.sha256(
        (settings + contentsOf(roots) + contentsOfJdk(request.jdk())).getBytes(UTF_8));
  }

  static String contentsOfJdk(Path home) throws IOException {
    return contentsOf(OF_THE_JDK.stream().map(home::resolve).toList());
  }

  private static String contentsOf(List<Path> roots) throws IOException {
    StringBuilder all = new StringBuilder();
    for (Path root : roots) {
      try (Stream<Path> files =
          Files.exists(root) ? Files.walk(root, FileVisitOption.FOLLOW_LINKS) : Stream.empty()) {
        for (Path input :
            files.filter(Files::isRegularFile).filter(Files::isReadable).sorted().toList()) {
          all.append('\n').append(input).append(DigestList.digestOf(input));
        }
      }
    }
    return all.toString();
  }
}
