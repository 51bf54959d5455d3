package dev.genet.system.confinement;

import static dev.genet.system.confinement.MountedApp.FAILS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

/** Files in mounts, with a host that changes what it stores. */
class MountsIT extends MountFixture {

  @Test
  void filesBehaveAsInThePlainProgram() throws IOException {
    String[] commands = {"exercise open 1", "exercise vault 1", "exercise shared 2"};
    List<String> partitioned = mounted.run(commands);
    for (String name : List.of("open", "vault", "shared")) {
      FileUtils.cleanDirectory(mounted.file(name).toFile());
    }
    assertThat(partitioned)
        .noneMatch(line -> line.matches(FAILS))
        .containsExactlyElementsOf(mounted.app.plain(commands).succeeded().lines().toList());
  }

  @Test
  void eachKindOfMountAllowsItsOwn() throws IOException {
    assertThat(
            mounted.run("read known/a.txt", "read shown/c.txt", "list known", "write open/x plain"))
        .containsExactly("first", "third", "[a.txt, more]", "open/x");
    assertThat(mounted.file("open/x")).hasContent("plain");
    assertThat(mounted.run("write open/é x", "write vault/ü y", "list open", "read vault/ü"))
        .endsWith("[x, é]", "y");
    assertThat(
            mounted.run(
                "write known/a.txt x",
                "write shown/c.txt x",
                "write shown/new x",
                "read private.txt",
                "write new x"))
        .hasSize(5)
        .allMatch(line -> line.matches(FAILS));
    assertThat(mounted.file("known/a.txt")).hasContent("first");
    assertThat(mounted.file("shown/c.txt")).hasContent("third");
    assertThat(mounted.file("new")).doesNotExist();
  }

  @Test
  void trustedFilesAreThoseOfTheBuild() throws IOException {
    mounted.write("known/a.txt", "First");
    mounted.write("known/added.txt", "added");
    assertThat(mounted.run("read known/a.txt", "read known/added.txt"))
        .hasSize(2)
        .allMatch(line -> line.matches(FAILS));
  }

  @Test
  void trustedNamesAndSizesAreThoseOfTheBuild() throws IOException {
    String[] looks =
        Stream.of("", "/a.txt", "/added.txt", "/more", "/more/empty", "/more/gone/x")
            .map(name -> "look known" + name)
            .toArray(String[]::new);
    List<String> plain = mounted.app.plain(looks).succeeded().lines().toList();
    assertThat(plain).startsWith("[a.txt, more] [a.txt, more]", "5 5 true", "absent true");
    assertThat(mounted.run(looks)).isEqualTo(plain);

    mounted.write("known/a.txt", "");
    mounted.write("known/added.txt", "added");
    FileUtils.deleteDirectory(mounted.file("known/more").toFile());
    assertThat(mounted.run(looks)).isEqualTo(plain);

    Files.delete(mounted.file("known/a.txt"));
    Files.createSymbolicLink(mounted.file("known/more"), mounted.file("shown"));
    assertThat(mounted.run(looks)).isEqualTo(plain);
    assertThat(mounted.one("read known/a.txt")).matches(FAILS).contains("the host has none");
  }

  @Test
  void filesMoveBetweenFoldersUnderTheFirstLandlock() throws IOException {
    String tool = mounted.file("first_landlock").toString();
    Outcome.of(
            List.of("cc", "-o", tool, App.CHECKOUT + "/tests/system/src/test/c/first_landlock.c"))
        .succeeded();
    mounted.run(
        "folder open/in",
        "write open/in/a 1",
        "write open/b old",
        "folder vault/in",
        "write vault/in/a 2",
        "write vault/b old");
    ProcessBuilder command =
        mounted.command(
            "replace open/in/a open/b",
            "replace vault/in/a vault/b",
            "replace open/b taken",
            "replace open/b shown/taken",
            "replace shown/c.txt open/taken",
            "replace private.txt open/taken");
    command.command().add(0, tool);
    List<String> lines = Outcome.of(command).succeeded().lines().toList();
    assertThat(lines).hasSize(6).startsWith("open/b", "vault/b");
    assertThat(lines.subList(2, 6)).allMatch(line -> line.matches(FAILS));
    assertThat(
            mounted.run(
                "read open/b", "read vault/b", "list open", "list open/in", "list vault/in"))
        .containsExactly("1", "2", "[b, in]", "[]", "[]");
  }

  @Test
  void aLinkSwapsNoEncryptedFile() throws IOException {
    mounted.run("write vault/a first", "write vault/b second");
    Files.delete(mounted.file("vault/a"));
    Files.createSymbolicLink(mounted.file("vault/a"), Path.of("b"));
    assertThat(mounted.one("read vault/a")).matches(FAILS);
  }

  @Test
  void nothingReachesTheHostInTheClear() throws Exception {
    Process host =
        mounted
            .command("write vault/a zebra 3000", "hold shared/b zebra", "temporary zebra", "wait")
            .start();
    try {
      assertThat(host.inputReader().lines().limit(3))
          .containsExactly("vault/a", "zebra.", "zebra.");
      for (String name : List.of("vault", "shared", "tmp")) {
        try (Stream<Path> files = Files.walk(mounted.file(name))) {
          assertThat(files.filter(Files::isRegularFile).toList())
              .allSatisfy(
                  file -> assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("zebra"));
        }
      }
      host.getOutputStream().close();
      assertThat(host.waitFor()).isZero();
    } finally {
      host.destroyForcibly();
    }
    assertThat(mounted.run("size vault/a", "read shared/b", "list vault"))
        .containsExactly("15000", "zebra.", "[a]");
  }

  @Test
  void aChangedCutOrSwappedFileIsAnError() throws IOException {
    List<String> names =
        List.of("head", "body", "end", "cut", "page", "emptied", "swapped", "foreign");
    mounted.run(
        Stream.concat(
                Stream.of("shared/foreign", "vault/intact"),
                names.stream().map(name -> "vault/" + name))
            .map(path -> "write " + path + " text 5000")
            .toArray(String[]::new));
    byte[] intact = Files.readAllBytes(mounted.file("vault/intact"));
    mounted.flip("vault/head", 100);
    mounted.flip("vault/body", intact.length / 2);
    mounted.flip("vault/end", intact.length - 1);
    cut("vault/cut", intact.length - 1);
    cut("vault/page", intact.length - 4096);
    cut("vault/emptied", 0);
    Files.write(mounted.file("vault/swapped"), intact);
    Files.copy(mounted.file("shared/foreign"), mounted.file("vault/foreign"), REPLACE_EXISTING);

    assertThat(mounted.run(names.stream().map(name -> "read vault/" + name).toArray(String[]::new)))
        .hasSameSizeAs(names)
        .allMatch(line -> line.matches(FAILS));
    assertThat(mounted.run("move vault/intact vault/moved", "read vault/moved"))
        .containsExactly("vault/moved", "20000 characters");
  }

  @Test
  void aKillLosesNothingThatWasWritten() throws Exception {
    Files.createDirectory(mounted.file("plain"));
    String expected =
        mounted.app.plain("change plain", "sums plain").succeeded().lines().toList().get(1);
    endEnclaveAfter("change vault", "KILL");
    assertThat(mounted.one("sums vault")).contains("by 11=11000/").isEqualTo(expected);
    mounted.reorder("security 2", "security 3");
    assertThat(mounted.one("sums vault")).isEqualTo(expected);
  }

  @Test
  void aFullDiskFailsOnlyTheWriteThatDoesNotFit() throws IOException {
    Files.createDirectory(mounted.file("vault"));
    String smallDisk = "mount -t tmpfs -o size=1m none vault && \"$@\" && cp -r vault saved";
    assumeTrue(
        Outcome.of(
                    List.of(
                        "unshare",
                        "-rm",
                        "mount",
                        "-t",
                        "tmpfs",
                        "none",
                        mounted.file("vault").toString()))
                .status()
            == 0,
        "This user may not mount a small disk");
    ProcessBuilder command = mounted.command("fill vault/a");
    command.command().addAll(0, List.of("unshare", "-rm", "sh", "-c", smallDisk, "sh"));
    String[] countAndCause = Outcome.of(command).succeeded().strip().split(" ", 2);
    assertThat(countAndCause[1]).containsAnyOf("No space left", "Make room on its disk");
    assertThat(Integer.parseInt(countAndCause[0])).isBetween(500_000, 1 << 20);

    FileUtils.copyDirectory(mounted.file("saved").toFile(), mounted.file("vault").toFile());
    assertThat(mounted.one("read vault/a")).isEqualTo(countAndCause[0] + " characters");
  }

  @Test
  void mappedBytesAreStoredAtTheEnd() throws IOException {
    assertThat(mounted.run("map vault/a text", "read vault/a", "map vault/b unread"))
        .containsExactly("4", "text", "6");
    assertThat(mounted.one("read vault/b")).isEqualTo("unread");
  }

  @Test
  void mappedBytesSurviveACrash() throws Exception {
    assumeTrue(backend().equals("process"), "Gramine lets no signal of a crash in");
    endEnclaveAfter("map vault/a text", "SEGV");
    assertThat(mounted.one("read vault/a")).isEqualTo("text");
  }

  private void endEnclaveAfter(String command, String signal) throws Exception {
    Process host = mounted.command(command, "wait").start();
    try {
      assertThat(host.inputReader().readLine()).isNotNull().doesNotContain("Exception");
      ProcessHandle enclave = host.children().findAny().orElseThrow();
      new ProcessBuilder("sh", "-c", "kill -" + signal + " " + enclave.pid()).start().waitFor();
      enclave.onExit().join();
    } finally {
      host.destroyForcibly().waitFor();
    }
  }

  @Slow
  @Test
  void aKillLosesNothingThatWasSynced() throws Exception {
    Random random = new Random(1);
    for (int round = 0; round < 6; round++) {
      Process host = mounted.command("check vault/log", "log vault/log").start();
      long synced = 0;
      try {
        BufferedReader counts = host.inputReader();
        counts.readLine();
        for (int records = 1 + random.nextInt(60); records > 0; records--) {
          synced = Long.parseLong(counts.readLine());
        }
        Thread.sleep(random.nextInt(5));
        List<ProcessHandle> enclaves = host.children().toList();
        enclaves.forEach(ProcessHandle::destroyForcibly);
        for (String line; (line = counts.readLine()) != null && line.matches("\\d+"); ) {
          synced = Long.parseLong(line);
        }
      } finally {
        host.destroyForcibly().waitFor();
      }
      assertThat(Long.parseLong(mounted.one("check vault/log"))).isBetween(synced, synced + 1);
    }
  }

  /** These files must open in every later release. */
  @Test
  void opensWhatFormat1Stored() throws Exception {
    Path stored = App.CHECKOUT.resolve("tests/system/src/test/resources/stored-1");
    FileUtils.copyDirectory(stored.resolve(backend()).toFile(), mounted.app.folder.toFile());
    Files.copy(stored.resolve("sealing-key"), mounted.file("sealing-key"));
    mounted.reorder("signer .*", "signer " + "1".repeat(64));
    assertThat(mounted.run("unseal sealed", "check vault/log", "read shared/note"))
        .containsExactly("text", "3", "common");
    assertThat(Files.readAllBytes(mounted.file("vault/.genet-key"))[7]).isEqualTo((byte) 2);
    endEnclaveAfter("patch shared/note C", "KILL");
    assertThat(mounted.run("check vault/log", "read shared/note")).containsExactly("3", "Common");
  }

  private void cut(String name, int length) throws IOException {
    Files.write(mounted.file(name), Arrays.copyOf(Files.readAllBytes(mounted.file(name)), length));
  }
}
