package dev.genet.internal.jvm.trimmed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class FunctionEraserTest {
  @TempDir Path folder;

  private String run(String script) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-ec", script)
            .directory(folder.toFile())
            .redirectErrorStream(true);
    builder.environment().put("SOURCES", Path.of("src/test/c").toAbsolutePath().toString());
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
    return output;
  }

  private static List<Integer> functionsIn(byte[] library) {
    String text = new String(library, ISO_8859_1);
    return IntStream.rangeClosed(1, 9)
        .filter(number -> text.contains((char) number + "\0\u00ed^"))
        .boxed()
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-O0", "-O2", "-Os -fno-plt", "-O2 -fcf-protection -Wl,-z,now"})
  void erasesOnlyWhatNothingReaches(String options) throws IOException {
    String before =
        run(
            """
            cc -Wall -Wextra -Werror %s -s -shared -fPIC -o libsample.so "$SOURCES/library.c"
            cc -Wall -Wextra -Werror -o caller "$SOURCES/caller.c" ./libsample.so
            ./caller
            """
                .formatted(options));
    byte[] library = Files.readAllBytes(folder.resolve("libsample.so"));
    assertThat(functionsIn(library)).hasSize(9);

    FunctionEraser.erase(library, "used"::equals);
    Files.write(folder.resolve("libsample.so"), library);
    assertThat(functionsIn(library)).containsExactly(1, 2, 3, 4, 5, 6, 8);
    assertThat(run("./caller")).hasLineCount(7).isEqualTo(before);
  }
}
