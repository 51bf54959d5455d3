package dev.genet.internal.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.partitioner.deploy.ArchiveFormat;
import dev.genet.internal.partitioner.deploy.Layout;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BootArchivesTest {
  private final ArchiveFormat boot = ArchiveFormat.installed().get(0);

  @Test
  void aBootJarKeepsItsOrderAndItsResourcesAtTheTop() {
    Layout layout = boot.layoutOf(List.of("BOOT-INF/lib/a.jar")).orElseThrow();
    assertThat(layout.classes()).isEqualTo("BOOT-INF/classes/");
    assertThat(layout.ordered()).isTrue();
    assertThat(layout.isResourceAtTop())
        .accepts("META-INF/persistence.xml")
        .rejects("META-INF/services/a.B", "org/Launcher.class");
  }

  @Test
  void anExecutableWarHasItsContainerAsLibraries() {
    List<String> jars = List.of("WEB-INF/lib/a.jar", "WEB-INF/lib-provided/b.jar");
    Layout layout = boot.layoutOf(jars).orElseThrow();
    assertThat(layout.classes()).isEqualTo("WEB-INF/classes/");
    assertThat(jars).allMatch(layout::isLibrary);
    assertThat(boot.layoutOf(List.of("WEB-INF/classes/A.class", "WEB-INF/lib/a.jar"))).isEmpty();
  }

  @Test
  void theLastLayerTakesWhatNoneHas() {
    String index = "- \"app\":\n  - \"BOOT-INF/classes/\"\n  - \"a.txt\"\n";
    assertThat(indexes(index, "BOOT-INF/classes/A.class", "a.txt")).isEmpty();
    assertThat(indexes(index, "a.txt", "b.txt").get("BOOT-INF/layers.idx"))
        .asString(UTF_8)
        .isEqualTo(index + "  - \"b.txt\"\n");
  }

  private Map<String, byte[]> indexes(String index, String... written) {
    return boot.indexes(
        file -> Optional.of(index.getBytes(UTF_8)).filter(any -> file.startsWith("BOOT-INF/")),
        Set.of(written));
  }
}
