package dev.genet.system.keys;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.ShieldKey;
import dev.genet.internal.cli.Genet;
import dev.genet.internal.job.Block;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code genet encrypt} and {@code genet decrypt}. */
class OwnersCommandsIT {
  @TempDir Path folder;

  @BeforeEach
  void makeKey() throws IOException {
    ShieldKey.generate(folder.resolve("keys"), "data");
  }

  private Outcome genet(String command, String... arguments) {
    return Outcome.ofGenet(
        Stream.concat(
                Stream.of(command, "--keys", folder + "/keys"),
                Arrays.stream(arguments).map(one -> one.startsWith("-") ? one : folder + "/" + one))
            .toList());
  }

  private void encrypt(String text) throws IOException {
    Files.writeString(folder.resolve("in"), text);
    genet("encrypt", "in", "sealed").succeeded();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 300, 100_000})
  void anyBytesComeBackWhole(int length) throws IOException {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    Files.write(folder.resolve("in"), bytes);
    genet("encrypt", "in", "sealed").succeeded();
    genet("decrypt", "sealed", "out").succeeded();
    assertThat(folder.resolve("out")).hasBinaryContent(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r", "\r\n"})
  void eachBlockHasWholeLines(String lineBreak) throws IOException {
    // The first break lies across the end of what a block gathers.
    String text =
        "a".repeat(Block.USUAL_BYTES - 1)
            + lineBreak
            + ("line" + lineBreak).repeat(300_000)
            + "b".repeat(3 * Block.USUAL_BYTES);
    encrypt(text);
    List<Block> blocks =
        ModelJob.blocksOf(Files.readAllBytes(folder.resolve("sealed"))).stream()
            .map(Block::parse)
            .toList();
    assertThat(blocks).hasSizeGreaterThan(6);
    assertThat(blocks.subList(1, blocks.size() - 1))
        .allMatch(block -> text.startsWith(lineBreak, (int) block.offset - lineBreak.length()));
    genet("decrypt", "sealed", "out").succeeded();
    assertThat(folder.resolve("out")).hasSameBinaryContentAs(folder.resolve("in"));
  }

  @Test
  void aFileThatIsChangedOrCutAnywhereIsRefused() throws IOException {
    encrypt("one\ntwo\n");
    byte[] sealed = Files.readAllBytes(folder.resolve("sealed"));
    for (int at = 1; at < sealed.length; at++) {
      byte[] changed = sealed.clone();
      changed[at] ^= 1;
      for (byte[] wrong : List.of(changed, Arrays.copyOf(sealed, at))) {
        Files.write(folder.resolve("sealed"), wrong);
        Outcome outcome = genet("decrypt", "sealed", "out");
        assertThat(outcome.status()).as("byte %d", at).isEqualTo(1);
        assertThat(outcome.err())
            .containsPattern("sealed(, block [12]|:1) (was changed|is missing)");
      }
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("keys", "in", "sealed");
  }

  @Test
  void nothingIsOverwritten() throws IOException {
    encrypt("one\n");
    String keys = Files.readString(folder.resolve("keys"));
    assertThat(genet("decrypt", "sealed", "in").refused()).contains("exists already");
    assertThat(genet("encrypt", "--new-key", "in", "other").refused())
        .contains("leave out --new-key");
    assertThat(folder.resolve("keys")).hasContent(keys);
  }

  @Test
  void settingsAreReadAsPeopleSaveThem() throws IOException {
    String typed = "# the search\r\n pattern = \\w+=é \r\n\r\nempty=";
    for (byte[] saved : List.of(("\ufeff" + typed).getBytes(UTF_8), typed.getBytes(UTF_16))) {
      Files.write(folder.resolve("in"), saved);
      genet("encrypt", "--settings", "in", "sealed").succeeded();
      genet("decrypt", "--settings", "sealed", "out").succeeded();
      assertThat(Files.readString(folder.resolve("out"))).isEqualTo("pattern=\\w+=é\nempty=\n");
      Files.delete(folder.resolve("sealed"));
      Files.delete(folder.resolve("out"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a=1\na=2", "a=1\nno value", "a=1\n=2"})
  void aBadSettingIsNamed(String text) throws IOException {
    Files.writeString(folder.resolve("in"), text);
    assertThat(genet("encrypt", "--settings", "in", "sealed").refused())
        .contains("in:2", "name=value");
  }

  private String sealedSettings(String typed, String... options) throws IOException {
    Files.writeString(folder.resolve("in"), typed);
    genet(
            "encrypt",
            Stream.concat(Stream.of(options), Stream.of("--settings", "in", "sealed"))
                .toArray(String[]::new))
        .succeeded();
    genet("decrypt", "--settings", "sealed", "out").succeeded();
    return Files.readString(folder.resolve("out"));
  }

  @Test
  void remarksAndQuotesGoWhereTheyCanBeNothingElse() throws IOException {
    assertThat(
            sealedSettings(
                """
                genet.shield.counters = true  # checked
                \u00a0genet.shield.split=\u201ctrue\u201d ; as agreed
                genet.shield.outputs="north", 'south' // both
                ; old=1
                exact=false\t# for now
                scale=2.5 # metres
                colour=#fff
                link=http://example.com/#top
                pattern=name="\\w+"
                separator=;
                """))
        .isEqualTo(
            """
            genet.shield.counters=true
            genet.shield.split=true
            genet.shield.outputs=north, south
            exact=false
            scale=2.5
            colour=#fff
            link=http://example.com/#top
            pattern=name="\\w+"
            separator=;
            """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pattern=\"[^\"]*\"",
        "city='Graz'",
        "city=\u201cGraz\u201d",
        "pattern=ticket #\\d+",
        "city=Graz // or Linz",
        "city=Graz\u00a0",
        "exact=true;",
        "export city=Graz",
        "-Dcity=Graz"
      })
  void aSettingWithTwoReadingsIsSealedOnlyOnRequest(String line) throws IOException {
    Files.writeString(folder.resolve("in"), "a=1\n" + line);
    assertThat(genet("encrypt", "--settings", "in", "sealed").refused())
        .contains("in:2", "--as-typed");
    assertThat(sealedSettings(line, "--as-typed")).isEqualTo(line + "\n");
  }

  @Test
  void genetsOwnSettingsAreChecked() throws IOException {
    Files.writeString(folder.resolve("in"), "genet.shield.counter=true\ngenet.shield.split=yes");
    assertThat(genet("encrypt", "--settings", "in", "sealed").refused())
        .containsSubsequence(
            "in:1", "Did you mean genet.shield.counters?", "in:2", "neither true nor false");
  }

  @Test
  void aFaultOfTheInputIsBlamedOnTheInput() throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(folder.resolve("in").toFile(), "rw")) {
      in.writeBytes("\n\n");
      in.setLength(100 << 20);
    }
    assertThat(genet("encrypt", "in", "sealed").refused())
        .contains("in:3: A line is longer than 64 MB")
        .doesNotContain("free space");
    assertThat(genet("decrypt", "in", "out").err()).contains("in:3 was changed, or is not a line");

    Files.createSymbolicLink(
        Files.createDirectory(folder.resolve("job")).resolve("part"), Path.of("gone"));
    assertThat(genet("decrypt", "job", "out").refused()).contains("job/part: does not exist");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("keys", "in", "job");
  }

  /** No file can grow beyond so many blocks of 512 bytes, as on a disk that is full. */
  private String refusedWithRoomFor(int blocks, String arguments) {
    String script =
        "said=$(ulimit -f %d; exec 2>&1; \"$@\" %s); status=$?; echo \"$said\" >&2; exit $status";
    return Outcome.of(
            new ProcessBuilder(
                    "sh",
                    "-c",
                    script.formatted(blocks, arguments),
                    "sh",
                    App.jdkTool("java"),
                    "-XX:TieredStopAtLevel=1",
                    "-XX:-UsePerfData",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Genet.class.getName())
                .directory(folder.toFile()))
        .refused();
  }

  @Test
  void aFullDiskLeavesNoPartOfAKey() throws IOException {
    Files.writeString(folder.resolve("in"), "one\n");
    assertThat(refusedWithRoomFor(0, "encrypt --keys new --new-key in sealed"))
        .contains("got no new key", "free space")
        .doesNotContain("leave out");
    assertThat(refusedWithRoomFor(0, "owner-key owner.pem")).contains("was not written");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("keys", "in");

    String nearlyABlock = "genet-keys 1\n" + "#".repeat(480);
    Files.writeString(folder.resolve("keys"), nearlyABlock);
    assertThat(refusedWithRoomFor(1, "encrypt --keys keys --new-key in sealed"))
        .contains("got no new key");
    assertThat(Files.readString(folder.resolve("keys"))).isEqualTo(nearlyABlock);
  }

  @Test
  void anAnswerThatDidNotFitIsAnError() {
    assertThat(refusedWithRoomFor(0, "--version > answer")).contains("was not written whole");
  }

  @Test
  void anEmptyKeyFileTakesAKeyAndBecomesPrivate() throws IOException {
    Files.delete(folder.resolve("keys"));
    Path keys = Files.createFile(folder.resolve("keys"));
    Files.writeString(folder.resolve("in"), "one\n");
    genet("encrypt", "--new-key", "in", "sealed").succeeded();
    genet("decrypt", "sealed", "out").succeeded();
    assertThat(folder.resolve("out")).hasContent("one\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(keys)))
        .isEqualTo("rw-------");
  }

  /** Written when the formats were made. They must open in every later release. */
  @Test
  void opensFormat1() throws IOException {
    Files.writeString(
        folder.resolve("keys"),
        "genet-keys 1\ndata mkXpUy4nLRStSJxxxzUXjXBL6sL7v/U881y8uUP9Y1I=\n");
    Files.writeString(
        folder.resolve("lines"),
        "\ufeffAQHeU0PqawaXAlswIHD+F/wOd96HwvGThqhvSI83T79GdfhLb5y32Gau/UNbTQ== \r\n\r\n");
    Files.writeString(
        folder.resolve("settings"), "AQH/PPFe9aLqOqFJwetUTUCFuhykemSvi5l8GhFfiqQBpPMrP/c=\n");
    Outcome opened = genet("decrypt", "--job", "settings", "lines", "lines.txt");
    assertThat(opened.succeeded()).isEmpty();
    assertThat(opened.err()).startsWith("unchecked: ");
    assertThat(genet("encrypt", "--settings", "--input", "lines", "lines.txt", "bound").refused())
        .contains("encrypt it again");
    genet("decrypt", "--settings", "settings", "settings.txt").succeeded();
    assertThat(folder.resolve("lines.txt")).hasContent("a=b\n");
    assertThat(folder.resolve("settings.txt")).hasContent("a=b\n");
  }
}
