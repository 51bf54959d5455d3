package dev.genet.internal.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.host.Gramine;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.wire.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lays out {@code runtime/gramine/}: all of Gramine that runs inside the enclave, the system's
 * libraries, the manifest, and for SGX its signature.
 */
public final class GramineImage {
  private static final String SIGNER = "gramine-sgx-sign";
  private static final String GLIBC = "runtime/glibc";
  private static final String MANIFEST = "enclave.manifest";
  private static final String LOADER = "ld-linux-x86-64.so.2";
  private static final Path LOADER_CACHE = Path.of("/etc/ld.so.cache");
  private static final Pattern RESOLVED = Pattern.compile("(\\S+) => (/.*) \\(0x");

  /** Also those that a library which a JAR unpacks may need. */
  private static final List<String> OF_GLIBC =
      List.of("libc.so.6", LOADER, "libm.so.6", "libdl.so.2", "libpthread.so.0", "librt.so.1");

  private static final int MEASUREMENT_START = 960;
  private static final int MEASUREMENT_END = 992;

  private GramineImage() {}

  /** Null for the back end that needs none. Throws, before any work, if it is not installed. */
  public static @Nullable Gramine installationFor(Backend backend) {
    try {
      return backend == Backend.PROCESS ? null : requireForBuilding(backend);
    } catch (IOException e) {
      throw new BadInputException("<Backend>", "is " + backend + ". " + e.getMessage());
    }
  }

  /** Each place at which a command of Gramine would be found, were it there. */
  public static List<Path> commandsOnThePath() {
    return Stream.of(Objects.toString(System.getenv("PATH"), "").split(":", -1))
        .flatMap(
            folder ->
                Stream.of("gramine-direct", "gramine-sgx", SIGNER)
                    .map(name -> Path.of(folder, name)))
        .toList();
  }

  /** A build needs more of the machine than a run. The exception says what to install. */
  public static Gramine requireForBuilding(Backend backend) throws IOException {
    Gramine gramine = Gramine.of(backend);
    Path glibc = gramine.home().resolve(GLIBC);
    for (String library : OF_GLIBC) {
      if (!Files.isRegularFile(glibc.resolve(library))) {
        throw new IOException(
            glibc
                + " has no "
                + library
                + ". Install a Gramine that was built with glibc. [GEN423]");
      }
    }
    if (backend == Backend.SGX) {
      Path unused = Gramine.command(SIGNER);
    }
    Path unused = utf8Locale();
    return gramine;
  }

  /**
   * The rest of the enclave must be in the folder already. Returns the system's files that it
   * copied, or chose them by.
   */
  public static List<Path> write(
      Path folder, FolderDigests digests, JailPolicy policy, Gramine gramine) throws IOException {
    Path own = Files.createDirectories(folder.resolve("runtime/gramine"));
    Map<String, Path> libraries = librariesFor(folder.resolve("runtime"), gramine);
    for (Map.Entry<String, Path> library : libraries.entrySet()) {
      RuntimeImage.copy(library.getValue(), own.resolve("lib").resolve(library.getKey()));
    }
    LoaderSearch search =
        new LoaderSearch(
            own.resolve("lib").resolve(LOADER), librariesIn(folder.resolve("runtime")));
    policy.grants().mounts().forEach(search::refuseCovering);
    RuntimeImage.copy(gramine.home().resolve("libsysdb.so"), own.resolve("libsysdb.so"));
    RuntimeImage.copy(utf8Locale(), own.resolve("locale/C.UTF-8/LC_CTYPE"));
    // An archive keeps no empty folder.
    Files.createFile(Files.createDirectory(own.resolve("work")).resolve(".genet-empty"));
    Listing.writeForOwn(folder);

    Files.writeString(own.resolve(MANIFEST), GramineManifest.of(policy, digests.ofEnclave()));
    return Stream.concat(libraries.values().stream(), Stream.of(utf8Locale(), LOADER_CACHE))
        .toList();
  }

  /** Returns the MRENCLAVE that Gramine's signer computed. No hardware has checked it. */
  public static String sign(Path folder, Gramine gramine, Path key) throws IOException {
    Path own = folder.resolve("runtime/gramine");
    RuntimeImage.copy(gramine.pal, own.resolve("libpal.so"));
    run(
        own,
        Gramine.command(SIGNER).toString(),
        "--quiet",
        "--manifest=" + MANIFEST,
        "--output=" + MANIFEST + ".sgx",
        "--libpal=libpal.so",
        // The date is not measured, but equal inputs should give equal files.
        "--date=0000-00-00",
        "--key=" + key);
    // Without it, nobody starts this enclave under gramine-direct by mistake.
    Files.delete(own.resolve(MANIFEST));
    byte[] signature = Files.readAllBytes(own.resolve("enclave.sig"));
    return HexFormat.of().formatHex(signature, MEASUREMENT_START, MEASUREMENT_END);
  }

  /** Gramine's C library has no locale, and without one the JDK cannot name a file in UTF-8. */
  private static Path utf8Locale() throws IOException {
    return Stream.of("C.utf8", "C.UTF-8")
        .map(name -> Path.of("/usr/lib/locale", name, "LC_CTYPE"))
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(
            () ->
                new IOException(
                    "/usr/lib/locale has no C.UTF-8, which Gramine's enclave needs. Install libc-bin or glibc-common. [GEN423]"));
  }

  /** Gramine's C library, and what else the loader would take from this system. */
  private static Map<String, Path> librariesFor(Path runtime, Gramine gramine) throws IOException {
    Path glibc = gramine.home().resolve(GLIBC);
    List<String> command = new ArrayList<>(List.of("ldd"));
    librariesIn(runtime).forEach(file -> command.add(runtime.relativize(file).toString()));
    Map<String, Path> libraries = new TreeMap<>();
    RESOLVED
        .matcher(run(runtime, command.toArray(String[]::new)))
        .results()
        .forEach(found -> libraries.put(found.group(1), Path.of(found.group(2))));
    Path real = runtime.toRealPath();
    libraries.values().removeIf(path -> path.normalize().startsWith(real));
    OF_GLIBC.forEach(name -> libraries.put(name, glibc));
    libraries.replaceAll(
        (name, path) -> Files.exists(glibc.resolve(name)) ? glibc.resolve(name) : path);
    return libraries;
  }

  private static List<Path> librariesIn(Path runtime) throws IOException {
    try (Stream<Path> files = Files.walk(runtime)) {
      return files
          .filter(Files::isRegularFile)
          .filter(
              file -> runtime.relativize(file).toString().matches("native/.*|.*\\.so(\\.[^/]*)?"))
          .toList();
    }
  }

  private static String run(Path folder, String... command) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.equals("LD_PRELOAD"));
    Process process = builder.start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new BadInputException(
          command[0],
          "failed. Check that it runs by itself. It said: "
              + output.strip().lines().reduce((earlier, last) -> last).orElse("nothing")
              + " [GEN423]");
    }
    return output;
  }
}
