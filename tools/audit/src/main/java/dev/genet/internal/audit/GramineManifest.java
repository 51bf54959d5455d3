package dev.genet.internal.audit;

import static dev.genet.internal.audit.ExpectedManifest.INSIDE;
import static dev.genet.internal.audit.ExpectedManifest.LAUNCHER;
import static dev.genet.internal.audit.ExpectedManifest.LAUNCHER_URI;
import static dev.genet.internal.audit.ExpectedManifest.OWN_URI;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** Gramine's manifest, which alone ties the folder's files to a measurement. */
record GramineManifest(String text, TomlTable table) {
  static final String FOLDER = "runtime/gramine/";

  private static final int MOST_THREADS = 2048;

  /** Any other could pass the host's arguments, variables or files, or open the enclave up. */
  private static final String USUAL_KEYS =
      "loader\\.(entrypoint\\.(uri|sha256)|argv|env\\.LD_LIBRARY_PATH|log_level)|libos\\.entrypoint"
          + "|sys\\.(disallow_subprocesses|fds\\.limit|stack\\.size)|fs\\.(root\\.uri|start_dir|mounts)"
          + "|sgx\\.(debug|edmm_enable|use_exinfo|enclave_size|max_threads|isvprodid|isvsvn|enable_stats"
          + "|remote_attestation|allowed_files|trusted_files|cpu_features\\.\\w+)";

  private static final Map<String, Object> FIXED =
      Map.of(
          "loader.entrypoint.uri",
          OWN_URI + "/" + FOLDER + "libsysdb.so",
          "loader.argv",
          List.of("launcher", "inside-gramine"),
          "loader.env.LD_LIBRARY_PATH",
          INSIDE + "/" + FOLDER + "lib",
          "loader.log_level",
          "error",
          "libos.entrypoint",
          LAUNCHER,
          "sys.disallow_subprocesses",
          true,
          "sys.stack.size",
          "1M",
          "fs.root.uri",
          OWN_URI + "/runtime/gramine",
          "fs.start_dir",
          OrderedMount.WORKING_FOLDER.toString());

  private static final Set<String> NOT_READ_INSIDE =
      Set.of("enclave.manifest", "enclave.manifest.sgx", "enclave.sig", "libpal.so");

  static GramineManifest in(Path folder, boolean sgx) throws IOException {
    return of(Files.readString(folder.resolve(FOLDER + "enclave.manifest" + (sgx ? ".sgx" : ""))));
  }

  static GramineManifest of(String text) throws IOException {
    TomlParseResult table = Toml.parse(text);
    if (table.hasErrors()) {
      throw new IOException(table.errors().get(0));
    }
    return new GramineManifest(text, table);
  }

  long enclaveBytes() {
    return Long.parseLong(table.getString("sgx.enclave_size", () -> "").replaceFirst("M$", ""))
        << 20;
  }

  int threads() throws IOException {
    long threads = table.getLong("sgx.max_threads", () -> 0);
    if (threads < 1 || threads > MOST_THREADS) {
      throw new IOException("it has " + threads + " threads");
    }
    return (int) threads;
  }

  /** Whether what runs under this manifest is what the auditor reads in the folder. */
  List<String> problemsWith(Enclave enclave) throws IOException {
    Map<String, String> files = new TreeMap<>(enclave.verdict.runtime());
    files.put("enclave.jar", Sha256.orEmpty(enclave.folder.resolve("enclave.jar")));
    NOT_READ_INSIDE.forEach(name -> files.remove(FOLDER + name));
    List<String> problems = problemsWith(enclave.jail, files);
    problems.addAll(enclave.jail.covering(LoaderPlaces.namedIn(enclave.folder, files.keySet())));
    return problems;
  }

  /** {@code files} are the digests of what the enclave reads of its folder. */
  List<String> problemsWith(Jail jail, Map<String, String> files) {
    List<String> problems = new ArrayList<>();
    for (String key : table.dottedKeySet().stream().sorted().toList()) {
      if (!key.matches(USUAL_KEYS)) {
        problems.add("Gramine's manifest has " + key + ", which Genet does not write.");
      }
    }
    Map<String, Object> values = new TreeMap<>(FIXED);
    values.putAll(
        Map.of(
            "sgx.debug", false,
            "sgx.edmm_enable", true,
            "sgx.use_exinfo", true,
            "sgx.isvprodid", (long) jail.product(),
            "sgx.isvsvn", (long) jail.securityVersion()));
    values.forEach(
        (key, value) -> {
          if (!value.equals(
              table.get(key) instanceof TomlArray array ? array.toList() : table.get(key))) {
            problems.add("In Gramine's manifest, " + key + " is not " + value + ".");
          }
        });
    // Both came with the same release.
    ExpectedManifest expected =
        new ExpectedManifest(jail, files.containsKey(FOLDER + "listing.txt"));
    checkDigests(files, expected, problems);
    checkMounts(expected, problems);
    return problems;
  }

  private void checkDigests(
      Map<String, String> files, ExpectedManifest expected, List<String> problems) {
    Map<String, String> trusted = new HashMap<>();
    tablesIn("sgx.trusted_files")
        .forEach(
            file ->
                trusted.merge(
                    file.getString("uri", () -> ""),
                    file.getString("sha256", () -> ""),
                    String::concat));
    expected.trusted.forEach(
        (uri, digest) -> {
          if (!digest.equals(trusted.remove(uri))) {
            problems.add("Gramine's manifest does not trust " + uri + " as jail.txt has it.");
          }
        });
    files.forEach(
        (name, digest) -> {
          if (!digest.equals(trusted.remove(OWN_URI + "/" + name))) {
            problems.add("Gramine's manifest does not trust " + name + " as it is.");
          }
        });
    if (!Objects.equals(trusted.remove(LAUNCHER_URI), files.get("runtime/genet/launcher"))) {
      problems.add("Gramine's manifest starts another launcher than the folder's.");
    }
    trusted
        .keySet()
        .forEach(
            uri -> problems.add("Gramine's manifest trusts " + uri + ", which the folder lacks."));
    if (!Objects.equals(table.get("loader.entrypoint.sha256"), files.get(FOLDER + "libsysdb.so"))) {
      problems.add("Gramine's manifest loads another library OS than the folder's.");
    }
  }

  private void checkMounts(ExpectedManifest expected, List<String> problems) {
    List<Map<String, Object>> mounts = tablesIn("fs.mounts").map(TomlTable::toMap).toList();
    compare("fs.mounts", mounts, expected.mounts, problems);
    List<Object> allowed = table.getArrayOrEmpty("sgx.allowed_files").toList();
    compare("sgx.allowed_files", allowed, expected.allowed, problems);
    // An insecure key file may be ordered at any path.
    for (Object uri : allowed) {
      if (isOwn(uri.toString())) {
        problems.add("Gramine's manifest lets the host change " + uri + ".");
      }
    }
    checkOnlyMount(INSIDE, OWN_URI, problems);
    checkOnlyMount(LAUNCHER, LAUNCHER_URI, problems);
  }

  private static void compare(String key, List<?> found, List<?> expected, List<String> problems) {
    IntStream.range(0, Math.max(found.size(), expected.size()))
        .filter(i -> !itemOf(found, i).equals(itemOf(expected, i)))
        .findFirst()
        .ifPresent(
            i ->
                problems.add(
                    "In Gramine's manifest, %s has %s where jail.txt calls for %s."
                        .formatted(key, itemOf(found, i), itemOf(expected, i))));
  }

  private static Object itemOf(List<?> list, int index) {
    Object item = index < list.size() ? list.get(index) : "nothing";
    return item instanceof Map<?, ?> mount ? new TreeMap<Object, Object>(mount) : item;
  }

  private void checkOnlyMount(String inside, String uri, List<String> problems) {
    List<String> overCode =
        tablesIn("fs.mounts")
            .filter(
                mount -> {
                  Path path = Path.of(mount.getString("path", () -> "")).normalize();
                  return path.startsWith(inside) || Path.of(inside).startsWith(path);
                })
            .map(mount -> mount.get("type") + " " + mount.get("path") + " " + mount.get("uri"))
            .toList();
    if (!overCode.equals(List.of("chroot " + inside + " " + uri))) {
      problems.add("Gramine's manifest mounts something else than " + uri + " at " + inside + ".");
    }
  }

  /** Gramine drops a URI's prefix and its dots before it compares. */
  private static boolean isOwn(String uri) {
    Path path = Path.of(uri.substring(uri.indexOf(':') + 1)).normalize();
    return path.startsWith("7") || path.startsWith("10") || path.toString().isEmpty();
  }

  private Stream<TomlTable> tablesIn(String key) {
    TomlArray array = table.getArrayOrEmpty(key);
    return IntStream.range(0, array.size()).mapToObj(array::getTable);
  }
}
