package dev.genet.internal.audit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The mounts and files that Gramine's manifest must have for the launcher's orders. */
final class ExpectedManifest {
  static final String OWN_URI = "file:7";
  static final String LAUNCHER_URI = "file:10";
  static final String INSIDE = "/genet/enclave";
  static final String LAUNCHER = "/genet/launcher";

  /** In Gramine's order, in which a later one hides an earlier. */
  final List<Map<String, Object>> mounts = new ArrayList<>();

  final List<String> allowed = new ArrayList<>();

  /** The SHA-256 of the trusted mounts' files, by URI. */
  final Map<String, String> trusted = new HashMap<>();

  /** {@code earlierViews} says whether the launcher can move a sealed mount to a new key. */
  ExpectedManifest(Jail jail, boolean earlierViews) {
    expect("chroot", INSIDE, OWN_URI);
    expect("chroot", LAUNCHER, LAUNCHER_URI);
    mounts.add(Map.of("type", "tmpfs", "path", "/genet/tmp"));
    expect("chroot", OrderedMount.WORKING_FOLDER, OWN_URI + "/" + GramineManifest.FOLDER + "work");
    // The channel, the bell, the last words, and without SGX the sealing key.
    for (int descriptor : jail.backend().equals("sgx") ? List.of(3, 5, 6) : List.of(3, 5, 6, 9)) {
      String uri = "dev:" + descriptor;
      expect(descriptor == 3 ? "untrusted_shm" : "chroot", "/genet/host/" + descriptor, uri);
      allowed.add(uri);
    }
    List<OrderedMount> ordered = jail.orderedMounts();
    for (int number = 0; number < ordered.size(); number++) {
      OrderedMount mount = ordered.get(number);
      if (mount.kind().equals("encrypted")) {
        expectEncrypted(mount.inside(), mount, "mount" + number);
        expect("chroot", "/genet/keys/" + number, mount.uri());
        allowed.add(mount.uri() + "/.genet-key");
        if (earlierViews && mount.changesKey()) {
          expectEncrypted("/genet/earlier/" + number, mount, "earlier" + number);
        }
      } else {
        expectUnencrypted(mount);
      }
    }
    jail.keyFile().ifPresent(this::expectUnencrypted);
  }

  private void expectUnencrypted(OrderedMount mount) {
    expect("chroot", mount.inside(), mount.uri());
    if (mount.kind().equals("trusted")) {
      mount
          .files()
          .forEach(
              (name, hash) -> trusted.put(mount.uri() + (name.isEmpty() ? "" : "/" + name), hash));
    } else {
      allowed.add(mount.uri());
    }
  }

  private void expectEncrypted(Object path, OrderedMount mount, String key) {
    mounts.add(
        Map.of(
            "type",
            "encrypted",
            "path",
            path.toString(),
            "uri",
            mount.uri(),
            "key_name",
            key,
            "enable_recovery",
            true));
  }

  private void expect(String type, Object path, String uri) {
    mounts.add(Map.of("type", type, "path", path.toString(), "uri", uri));
  }
}
