package dev.genet.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.config.Confinement;
import dev.genet.internal.model.config.Defaults;
import dev.genet.internal.model.config.Jvm;
import dev.genet.internal.model.config.Mount;
import dev.genet.internal.model.plan.Capabilities;
import dev.genet.internal.wire.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JailPolicyTest {
  @TempDir Path runtime;

  private static JailPolicy policy(Set<Capability> uses, Mount... mounts) {
    Capabilities configured =
        new Capabilities(
            new Confinement(Backend.GRAMINE_DIRECT, false, 1, 2, 0, List.of(mounts)),
            new Jvm(1 << 26, 4, 0, new Defaults(Locale.ROOT, "UTC", "UTF-8"), null),
            List.of(),
            new TreeMap<>(),
            null,
            null);
    return new JailPolicy(new Grants(configured, uses), null, "abc", null, Map.of());
  }

  private List<String> grantedBy(JailPolicy policy) throws IOException {
    Files.createDirectories(runtime.resolve("genet"));
    policy.write(runtime);
    return Files.readAllLines(runtime.resolve("genet/jail.txt")).stream()
        .dropWhile(line -> !line.startsWith("security"))
        .skip(1)
        .toList();
  }

  @Test
  void grantsOnlyWhatTheCodeNeeds() throws IOException {
    assertThat(grantedBy(policy(Set.of()))).isEmpty();
    assertThat(grantedBy(policy(Set.of(Capability.TEMPORARY_FILES))))
        .containsExactly("uses temporary-files");
    assertThat(grantedBy(policy(Set.of(Capability.values()))))
        .containsExactly("uses sealing", "signer abc", "uses temporary-files");
  }

  @Test
  void aSealedMountBringsSealingAndIsInBothTheOrdersAndTheManifest() throws IOException {
    JailPolicy policy =
        policy(
            Set.of(), new Mount(Mount.Type.ENCRYPTED, Path.of("/data"), false, null, null, null));
    assertThat(grantedBy(policy)).containsExactly("uses sealing", "signer abc", "encrypted /data");
    assertThat(
            GramineManifest.of(
                policy, Map.of("runtime/genet/launcher", "0", "runtime/gramine/libsysdb.so", "0")))
        .contains("type = \"encrypted\", path = \"/data\"");
  }
}
