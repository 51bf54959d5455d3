package dev.genet.internal.partitioner.driver;

import dev.genet.internal.host.Launch;
import dev.genet.internal.jvm.FileDigests;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostic;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.cache.Format;
import dev.genet.internal.model.cache.Key;
import dev.genet.internal.partitioner.Request;
import dev.genet.internal.partitioner.Result;
import dev.genet.internal.partitioner.deploy.Deployment;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Remembers, under a request's settings, what its build read and wrote. Contents count and times do
 * not, since build tools rewrite files. Whatever cannot be read calls for a build, which says why.
 */
final class Stamp {
  /**
   * @param read the digest of all inputs but the JDK
   * @param archive the digest of the archive to deploy, if there is one
   */
  private record Entry(Result result, String read, String jdk, String archive) {}

  private static final Format<Entry> FORMAT =
      new Format<>() {
        @Override
        public void write(Entry entry, DataOutputStream out) throws IOException {
          Result result = entry.result();
          Format.writeStrings(result.summary(), out);
          Format.writeStrings(
              result.warnings().stream()
                  .flatMap(one -> Stream.of(one.place(), one.message()))
                  .toList(),
              out);
          Format.writeStrings(result.inputs().stream().map(Path::toString).toList(), out);
          Format.writeStrings(result.files().keySet(), out);
          Format.writeStrings(result.files().values(), out);
          out.writeUTF(entry.read());
          out.writeUTF(entry.jdk());
          out.writeUTF(entry.archive());
        }

        @Override
        public Entry read(DataInputStream in) throws IOException {
          List<String> summary = Format.readStrings(in);
          List<Diagnostic> warnings = new ArrayList<>();
          for (Iterator<String> parts = Format.readStrings(in).iterator(); parts.hasNext(); ) {
            warnings.add(new Diagnostic(parts.next(), parts.next()));
          }
          List<Path> inputs = Format.readStrings(in).stream().map(Path::of).toList();
          List<String> names = Format.readStrings(in);
          Iterator<String> digests = Format.readStrings(in).iterator();
          SortedMap<String, String> files = new TreeMap<>();
          names.forEach(name -> files.put(name, digests.next()));
          return new Entry(
              new Result(summary, warnings, inputs, files),
              in.readUTF(),
              in.readUTF(),
              in.readUTF());
        }
      };

  private final Request request;
  private final @Nullable Deployment deployment;
  private final Cache cache;
  private final List<Path> named = new ArrayList<>();

  Stamp(Request request, @Nullable Deployment deployment, Cache cache) {
    this.request = request;
    this.deployment = deployment;
    this.cache = cache;
    named.add(request.configuration());
    named.addAll(request.classPath());
    if (deployment != null) {
      named.add(deployment.source());
    }
  }

  /** What the last such build returned, if its inputs and all that it wrote are as they were. */
  @Nullable Result resultIfCurrent() {
    try {
      cache.watch(named);
      Entry entry = cache.isOn() ? cache.find(key(), FORMAT) : null;
      return entry != null
              && entry.read().equals(digestOfInputs(entry.result()))
              && entry.jdk().equals(cache.digestOfJdk(request.jdk()))
              && isPlain(request.output())
              && entry.result().files().equals(FileDigests.below(request.output()))
              && entry.archive().equals(digestOfArchive())
          ? entry.result()
          : null;
    } catch (IOException | UncheckedIOException | BadInputException e) {
      return null;
    }
  }

  void save(Result result) {
    try {
      // A class path that holds the output is always disturbed, and need not be read.
      if (cache.isOn() && cache.isUndisturbed()) {
        cache.put(
            key(),
            FORMAT,
            new Entry(
                result,
                digestOfInputs(result),
                cache.digestOfJdk(request.jdk()),
                digestOfArchive()));
      }
    } catch (IOException | UncheckedIOException e) {
      // The next build is not skipped.
    }
  }

  private Key key() throws IOException {
    Key key =
        Key.of("stamp")
            .with(named.stream().map(Stamp::absolute).toList())
            .with(
                Stream.of(
                        request.output(), request.jdk(), Cache.home(), Launch.configurationFolder())
                    .map(Stamp::absolute)
                    .toList())
            .with(new TreeMap<>(request.coordinates()).toString())
            .with(request.revision().toString())
            .with(request.sgxKey() == null ? "" : absolute(request.sgxKey()))
            .with(String.valueOf(request.key().development()))
            // These choose Gramine and the system's libraries.
            .with(System.getenv("PATH") + "\0" + System.getenv("LD_LIBRARY_PATH"));
    for (byte[] certificate : request.key().certificates()) {
      key = key.with(certificate);
    }
    return deployment == null
        ? key
        : key.with(absolute(deployment.target()))
            .with(
                PosixFilePermissions.toString(Files.getPosixFilePermissions(deployment.source())));
  }

  /** Where a link leads counts too, since the report and the enclave have the files' own names. */
  private String digestOfInputs(Result result) throws IOException {
    List<Path> inputs = Stream.concat(named.stream(), result.inputs().stream()).distinct().toList();
    List<String> places = new ArrayList<>();
    for (Path input : inputs) {
      places.add(Files.exists(input) ? input.toRealPath().toString() : "");
    }
    return Key.of("inputs").with(places).with(cache.digestOf(inputs)).digest();
  }

  private String digestOfArchive() throws IOException {
    return deployment == null ? "" : FileDigests.of(deployment.target());
  }

  /** Whether it has no link, special file or empty folder, which its digests would not show. */
  private static boolean isPlain(Path output) throws IOException {
    try (Stream<Path> others =
        Files.find(
            output.toRealPath(),
            Integer.MAX_VALUE,
            (path, kind) -> !kind.isRegularFile() && !(kind.isDirectory() && hasEntries(path)))) {
      return others.findAny().isEmpty();
    }
  }

  private static boolean hasEntries(Path folder) {
    String[] names = folder.toFile().list();
    return names != null && names.length > 0;
  }

  private static String absolute(Path path) {
    return path.toAbsolutePath().toString();
  }
}
