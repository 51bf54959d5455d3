package dev.genet.system.taint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.example.flows.Main;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.system.jvm.ExecutedMethods;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.BasicVerifier;

/** The named cases of {@code com.example.flows}, each interpreted and then hot. */
@Slow
class TaintFlowsIT {
  private static final String CASES = "com.example.flows.Cases#";
  private static final String HOT = "15000";

  @ParameterizedTest
  @CsvSource({"explicit,leaks .*", "implicit,(leaks|tells) .*"})
  void blocksWhatLeaksAndNothingElse(String mode, String blocked, @TempDir Path folder)
      throws Exception {
    Stream<String> secrets =
        Stream.of("number", "wide", "real", "flag", "text", "greek", "bytes", "secretResult")
            .map(name -> "<Secret>" + CASES + name + "</Secret>");
    Stream<String> others =
        Stream.of(
            "Laboratory",
            "<Callback>com.example.flows.Laboratory.Bell</Callback>",
            "<Taint>" + mode + "</Taint>",
            "<Secret>com.example.flows.LanguageCases.Card</Secret>",
            "<Declassify>" + CASES + "released</Declassify>",
            "<Include>sun.misc.Unsafe</Include>");
    App app =
        App.of(folder, Main.class).partition(Stream.concat(others, secrets).toArray(String[]::new));

    List<String> plain = app.plain("1", HOT).succeeded().lines().toList();

    assertThat(plain).hasSizeGreaterThan(300);
    assertThat(app.partitioned("1", HOT).succeeded().lines())
        .containsExactlyElementsOf(
            plain.stream()
                .map(line -> line.matches(blocked) ? line.replaceFirst(": .*", ": blocked") : line)
                .toList());
    assertThat(app.report().taint().nativesWithoutModel()).isEmpty();
    // HotSpot does not verify the JDK's classes, and crashes on a bad one only once it is hot.
    for (ClassNode type : ExecutedMethods.classesOf(app).values()) {
      for (MethodNode method : type.methods) {
        assertThatCode(() -> new Analyzer<>(new BasicVerifier()).analyze(type.name, method))
            .as("%s.%s", type.name, method.name)
            .doesNotThrowAnyException();
      }
    }
  }
}
