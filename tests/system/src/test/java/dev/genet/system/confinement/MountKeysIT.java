package dev.genet.system.confinement;

import static dev.genet.system.confinement.MountedApp.FAILS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

/** The keys of mounts and of sealed data: who gets them, and how they change. */
class MountKeysIT extends MountFixture {

  @Test
  void aReplicaOpensOnlyTheMountWithAProvisionedKey() throws IOException {
    mounted.run("write shared/a common");
    Files.delete(mounted.file("sealing-key"));
    assertThat(mounted.one("read shared/a")).contains("mount vault cannot be opened", "or machine");
    FileUtils.deleteDirectory(mounted.file("vault").toFile());
    assertThat(mounted.one("read shared/a")).isEqualTo("common");

    mounted.write("keys.txt", MountedApp.KEYS.replace(" A", " B"));
    assertThat(mounted.one("read shared/a"))
        .contains("mount shared cannot be opened", "another key");
  }

  @Test
  void aLostKeyFileIsNotReplaced() throws IOException {
    mounted.run("write vault/a text");
    Path saved = Files.move(mounted.file("vault/.genet-key"), mounted.file("saved"));
    assertThat(mounted.one("read vault/a"))
        .contains("it has files but no .genet-key. Restore that");
    Files.move(saved, mounted.file("vault/.genet-key"));
    assertThat(mounted.one("read vault/a")).isEqualTo("text");
  }

  @Test
  void aLaterVersionOpensWhatAnEarlierOneSealedAndNotTheReverse() throws IOException {
    mounted.run("seal early old", "write vault/a kept");
    mounted.reorder("security 2", "security 3");
    assertThat(mounted.run("unseal early", "read vault/a", "seal late new"))
        .startsWith("old", "kept");

    mounted.reorder("security 3", "security 2");
    assertThat(mounted.one("read vault/a")).contains("a later security version has sealed it");
    FileUtils.deleteDirectory(mounted.file("vault").toFile());
    assertThat(mounted.one("unseal late"))
        .contains("InputRejectedException", "a later security version");
  }

  @Test
  void anOldKeyFileGivesAnEarlierVersionNothingNew() throws IOException {
    mounted.run("folder vault/in", "write vault/in/a kept", "write vault/b before");
    Path keyFile = mounted.file("vault/.genet-key");
    byte[] old = Files.readAllBytes(keyFile);
    mounted.reorder("security 2", "security 3");
    mounted.run("write vault/b changed", "write vault/c new");
    Files.write(keyFile, old);
    assertThat(mounted.run("read vault/in/a", "read vault/b", "write vault/d newer", "list vault"))
        .containsExactly("kept", "changed", "vault/d", "[b, c, d, in]");

    Files.write(keyFile, old);
    mounted.reorder("security 3", "security 2");
    assertThat(mounted.run("read vault/b", "read vault/c", "read vault/d"))
        .hasSize(3)
        .allMatch(line -> line.matches(FAILS));
  }

  @Test
  void aChangeOfKeysThatStoppedLosesNothing() throws IOException {
    mounted.run("write vault/a 1", "write vault/b 2", "write vault/c 3", "write vault/d 4");
    Path saved = Files.copy(mounted.file("vault/c"), mounted.file("saved"));
    mounted.flip("vault/c", 100);
    mounted.reorder("security 2", "security 3");
    assertThat(mounted.one("read vault/a")).contains("c cannot be encrypted anew", "Restore it");

    Files.move(saved, mounted.file("vault/c"), REPLACE_EXISTING);
    mounted.reorder("security 3", "security 4");
    assertThat(mounted.run("read vault/a", "read vault/b", "read vault/c", "read vault/d"))
        .containsExactly("1", "2", "3", "4");
  }

  @Test
  void aMountMovesFromTheSealingKeyToAProvisionedOneAndOnToAnother() throws IOException {
    String next = "next " + "B".repeat(42) + "A=\n";
    mounted.write("keys.txt", MountedApp.KEYS + next);
    mounted.run("folder vault/more", "write vault/more/a 1", "write vault/b 2");
    mounted.reorder("encrypted vault", "encrypted vault\nkey records");
    assertThat(mounted.one("read vault/b")).contains("add formerlySealed");
    mounted.reorder("encrypted vault\nkey records", "$0\nformer-key (sealed)");
    assertThat(mounted.run("read vault/more/a", "read vault/b")).containsExactly("1", "2");

    Path oldKeyFile = Files.copy(mounted.file("vault/.genet-key"), mounted.file("saved"));
    mounted.reorder("key records\nformer-key \\(sealed\\)", "key next\nformer-key records");
    assertThat(mounted.run("read vault/more/a", "read vault/b")).containsExactly("1", "2");
    assertThat(Files.size(mounted.file("vault/.genet-key"))).isEqualTo(Files.size(oldKeyFile));

    mounted.reorder("key next\nformer-key records", "key records");
    assertThat(mounted.one("read vault/b")).contains("it was made with another key");
    Files.copy(oldKeyFile, mounted.file("vault/.genet-key"), REPLACE_EXISTING);
    assertThat(mounted.one("read vault/b")).as("the old key, with its old file").matches(FAILS);
  }

  @Slow
  @Test
  void aMoveThatIsKilledAgainAndAgainLosesNothing() throws Exception {
    List<String> names = IntStream.range(0, 200).mapToObj(number -> "vault/" + number).toList();
    mounted.run(names.stream().map(name -> "write " + name + " " + name).toArray(String[]::new));
    long keyFileBytes = Files.size(mounted.file("vault/.genet-key"));
    mounted.reorder("encrypted vault", "encrypted vault\nkey records\nformer-key (sealed)");
    for (String awaited : List.of("vault/0", "vault/150")) {
      Object before = Files.getAttribute(mounted.file(awaited), "unix:ino");
      Process host = mounted.command("wait", "read vault/0").start();
      host.getOutputStream().close();
      while (host.isAlive()
          && before.equals(Files.getAttribute(mounted.file(awaited), "unix:ino"))) {
        Thread.onSpinWait();
      }
      host.descendants().forEach(ProcessHandle::destroyForcibly);
      host.destroyForcibly().waitFor();
    }
    assertThat(mounted.run(names.stream().map(name -> "read " + name).toArray(String[]::new)))
        .isEqualTo(names);
    assertThat(Files.size(mounted.file("vault/.genet-key"))).isEqualTo(keyFileBytes);
  }

  @Test
  void aMoveThatHasStoppedNeedsItsRuleToGoOn() throws IOException {
    mounted.run("write vault/a 1", "write vault/b 2", "write vault/c 3");
    Path saved = Files.copy(mounted.file("vault/b"), mounted.file("saved"));
    mounted.flip("vault/b", 100);
    mounted.reorder("encrypted vault", "encrypted vault\nkey records\nformer-key (sealed)");
    assertThat(mounted.one("read vault/a")).contains("b cannot be encrypted anew");
    Files.move(saved, mounted.file("vault/b"), REPLACE_EXISTING);

    mounted.reorder("former-key .*", "uses sealing");
    assertThat(mounted.one("read vault/a")).contains("its move to a new key is unfinished");
    mounted.reorder("encrypted vault\nkey records", "$0\nformer-key (sealed)");
    assertThat(mounted.run("read vault/a", "read vault/b", "read vault/c"))
        .containsExactly("1", "2", "3");
  }

  @Slow
  @Test
  void keysDoNotChangeUnderARunningEnclave() throws Exception {
    Process host = mounted.command("hold vault/a text", "wait").start();
    try {
      assertThat(host.inputReader().readLine()).isEqualTo("text.");
      mounted.reorder("security 2", "security 3");
      assertThat(mounted.one("read vault/a")).contains("another enclave has it open");
      mounted.reorder("security 3", "security 2");
      mounted.reorder("encrypted vault", "encrypted vault\nkey records\nformer-key (sealed)");
      assertThat(mounted.one("read vault/a")).contains("another enclave has it open");
      host.getOutputStream().close();
      assertThat(host.waitFor()).isZero();
    } finally {
      host.destroyForcibly();
    }
    assertThat(mounted.one("read vault/a")).isEqualTo("text.");
  }

  @Test
  void dataFromBeforeTheOldestVersionIsRefused() throws IOException {
    mounted.run("seal early old", "write vault/a kept", "write shared/a common");
    mounted.reorder("security 2", "security 3\noldest 3");
    assertThat(mounted.one("read vault/a")).contains("mount vault", "before <Version oldest>");
    mounted.reorder("oldest 3", "oldest 2");
    assertThat(mounted.run("unseal early", "seal late new")).startsWith("old");
    mounted.reorder("oldest 2", "oldest 3");
    List<String> lines =
        mounted.run("read vault/a", "read shared/a", "unseal late", "unseal early");
    assertThat(lines).startsWith("kept", "common", "new");
    assertThat(lines.get(3)).contains("InputRejectedException", "before <Version oldest>");
  }

  @Test
  void noOtherSignerOrProductUnseals() throws IOException {
    mounted.run("seal data text");
    List<String> commands = new ArrayList<>();
    for (int position = 0; position < Files.size(mounted.file("data")); position++) {
      Files.copy(mounted.file("data"), mounted.file("data" + position));
      mounted.flip("data" + position, position);
      commands.add("unseal data" + position);
    }
    assertThat(mounted.run(commands.toArray(String[]::new)))
        .hasSize(55 + "text".length())
        .allMatch(line -> line.contains("InputRejectedException"));

    mounted.reorder("product 1", "product 2");
    FileUtils.deleteDirectory(mounted.file("vault").toFile());
    assertThat(mounted.one("unseal data")).contains("another signer, product or machine");
    mounted.reorder("product 2", "product 1");
    mounted.reorder("signer .*", "signer " + "0".repeat(64));
    FileUtils.deleteDirectory(mounted.file("vault").toFile());
    assertThat(mounted.one("unseal data")).contains("another signer, product or machine");
  }
}
