package dev.genet.internal.partitioner.jdk;

import static dev.genet.kit.plan.Demands.SURVEY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.cache.Key;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdkSurveyTest {
  @Test
  void hasWhatTheJdkSaysOfItself() {
    assertThat(SURVEY.languages()).contains("de", "fil").doesNotContain("qq");
    assertThat(SURVEY.localeConstants()).containsEntry("CANADA_FRENCH", "fr-CA");
    assertThat(SURVEY.implementations().named("SHA256"))
        .map(Implementation::className)
        .containsExactly("sun/security/provider/SHA2$SHA256");
    assertThat(SURVEY.packages())
        .contains(new PackageSize("java.transaction.xa", "javax.transaction.xa", 3, 16));
  }

  @Test
  void isReadAsItWasStored(@TempDir Path folder) {
    Cache cache = Cache.in(folder.resolve("cache"));
    cache.put(Key.of("survey"), JdkSurvey.FORMAT, SURVEY);
    JdkSurvey read = Objects.requireNonNull(cache.find(Key.of("survey"), JdkSurvey.FORMAT));
    assertThat(read.implementations().all()).isEqualTo(SURVEY.implementations().all());
    assertThat(read.languages()).isEqualTo(SURVEY.languages());
    assertThat(read.localeConstants()).isEqualTo(SURVEY.localeConstants());
    assertThat(read.packages()).isEqualTo(SURVEY.packages());
  }
}
