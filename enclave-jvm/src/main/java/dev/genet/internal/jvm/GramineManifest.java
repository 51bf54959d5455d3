package dev.genet.internal.jvm;

import dev.genet.internal.model.config.Confinement;
import dev.genet.internal.model.config.Mount;
import dev.genet.internal.model.plan.Capabilities;
import dev.genet.internal.wire.Backend;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * The text of Gramine's manifest. It names nothing of one machine or launch: Gramine runs in {@code
 * /proc/self/fd}, so a relative URI starts with one of the descriptors that gramine.c has opened.
 */
final class GramineManifest {
  private static final String FOLDER = "file:7";
  private static final String WORKING_FOLDER = "file:8";
  private static final String LAUNCHER = "file:10";
  private static final int CHANNEL = 3;
  private static final int BELL_OUT = 5;
  private static final int LAST_WORDS = 6;
  private static final int PRODUCT_KEY = 9;

  /**
   * Gramine's own default with EDMM, where only what is used takes memory. It bounds temporary
   * files, mapped files and direct buffers under SGX alone, so no rehearsal would show a tighter
   * one.
   */
  private static final int ADDRESS_SPACE_MB = 1 << 20;

  /** HotSpot's, Gramine's and Genet's own. With EDMM, more are added as the program needs them. */
  private static final int SERVICE_THREADS = 24;

  /** Each thread that the manifest names is added and measured at every start. */
  private static final int FIRST_CALL_THREADS = 32;

  private final List<String> mounts = new ArrayList<>();
  private final List<String> allowed = new ArrayList<>();
  private final List<String> trusted = new ArrayList<>();

  private GramineManifest() {}

  /** {@code files} are the digests of what the enclave reads of its folder, by path. */
  static String of(JailPolicy policy, Map<String, String> files) {
    Capabilities configured = policy.grants().configured();
    Confinement confinement = configured.confinement();
    GramineManifest manifest = new GramineManifest();
    manifest.addOwn(confinement.backend());
    manifest.trust(LAUNCHER, Objects.requireNonNull(files.get("runtime/genet/launcher")));
    files.forEach((name, digest) -> manifest.trust(FOLDER + "/" + name, digest));
    for (int number = 0; number < policy.grants().mounts().size(); number++) {
      Mount mount = policy.grants().mounts().get(number);
      manifest.add(mount, number, policy.filesOf(mount));
    }
    String keyFile = policy.grants().keyFile();
    if (keyFile != null) {
      manifest.addPlain(Path.of(keyFile).normalize());
    }
    int threads = Math.min(configured.jvm().threads(), FIRST_CALL_THREADS) + SERVICE_THREADS;
    return String.format(
        Locale.ROOT,
        """
        loader.entrypoint = { uri = "file:7/runtime/gramine/libsysdb.so", sha256 = "%s" }
        loader.argv = ["launcher", "inside-gramine"]
        loader.env.LD_LIBRARY_PATH = "/genet/enclave/runtime/gramine/lib"
        loader.log_level = "error"
        libos.entrypoint = "/genet/launcher"

        sys.disallow_subprocesses = true
        sys.fds.limit = 16384
        sys.stack.size = "1M"

        fs.root = { uri = "file:7/runtime/gramine" }
        fs.start_dir = "/genet/work"
        fs.mounts = [
          %s,
        ]

        sgx.debug = false
        sgx.edmm_enable = true
        sgx.use_exinfo = true
        sgx.enclave_size = "%dM"
        sgx.max_threads = %d
        sgx.isvprodid = %d
        sgx.isvsvn = %d
        sgx.remote_attestation = "%s"
        sgx.allowed_files = [
          %s,
        ]
        sgx.trusted_files = [
          %s,
        ]
        """,
        Objects.requireNonNull(files.get("runtime/gramine/libsysdb.so")),
        String.join(",\n  ", manifest.mounts),
        ADDRESS_SPACE_MB,
        threads,
        confinement.product(),
        confinement.securityVersion(),
        configured.owner() == null ? "none" : "dcap",
        String.join(",\n  ", manifest.allowed),
        String.join(",\n  ", manifest.trusted));
  }

  private void addOwn(Backend backend) {
    mount("chroot", "/genet/enclave", FOLDER, "");
    mount("chroot", "/genet/launcher", LAUNCHER, "");
    mounts.add("{ type = \"tmpfs\", path = \"/genet/tmp\" }");
    // Gramine cannot start in a folder that does not exist. This one is not writable.
    mount("chroot", "/genet/work", FOLDER + "/runtime/gramine/work", "");
    addDescriptor("untrusted_shm", CHANNEL);
    addDescriptor("chroot", BELL_OUT);
    addDescriptor("chroot", LAST_WORDS);
    if (backend != Backend.SGX) {
      addDescriptor("chroot", PRODUCT_KEY);
    }
  }

  private void addDescriptor(String type, int number) {
    mount(type, "/genet/host/" + number, "dev:" + number, "");
    allowed.add(quoted("dev:" + number));
  }

  private void add(Mount mount, int number, Map<String, String> digests) {
    String uri = uriOf(mount.path());
    switch (mount.type()) {
      case PLAIN -> addPlain(mount.path());
      case TRUSTED -> {
        mount("chroot", insideOf(mount.path()), uri, "");
        digests.forEach((name, digest) -> trust(name.isEmpty() ? uri : uri + "/" + name, digest));
      }
      case ENCRYPTED -> {
        mount(
            "encrypted",
            insideOf(mount.path()),
            uri,
            ", key_name = \"mount" + number + "\", enable_recovery = true");
        mount("chroot", "/genet/keys/" + number, uri, "");
        allowed.add(quoted(uri + "/.genet-key"));
        if (mount.key() == null || mount.formerKey() != null) {
          // Through this view the launcher reads files under the mount's earlier key.
          mount(
              "encrypted",
              "/genet/earlier/" + number,
              uri,
              ", key_name = \"earlier" + number + "\", enable_recovery = true");
        }
      }
    }
  }

  private void addPlain(Path path) {
    mount("chroot", insideOf(path), uriOf(path), "");
    allowed.add(quoted(uriOf(path)));
  }

  private void mount(String type, String path, String uri, String more) {
    mounts.add(
        "{ type = %s, path = %s, uri = %s%s }"
            .formatted(quoted(type), quoted(path), quoted(uri), more));
  }

  private void trust(String uri, String digest) {
    trusted.add("{ uri = %s, sha256 = \"%s\" }".formatted(quoted(uri), digest));
  }

  private static String uriOf(Path path) {
    return path.isAbsolute() ? "file:" + path : Path.of(WORKING_FOLDER).resolve(path).toString();
  }

  static String insideOf(Path path) {
    return Path.of("/genet/work").resolve(path).normalize().toString();
  }

  /** Paths with control characters were refused. */
  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
