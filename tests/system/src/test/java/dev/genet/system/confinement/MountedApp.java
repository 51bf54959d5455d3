package dev.genet.system.confinement;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.mounts.Main;
import dev.genet.internal.partitioner.sign.DigestList;
import dev.genet.internal.partitioner.sign.SigningKeys;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/**
 * The program in {@code com.example.mounts}, in a working directory of its own. It has one mount of
 * each kind, and is partitioned once for each back end.
 */
public final class MountedApp {
  public static final String KEYS = "genet-keys 1\nrecords " + "A".repeat(43) + "=\n";

  static final String FAILS = "java\\.(io|nio\\.file)\\.\\w+Exception.*";

  private static final Map<String, Path> OUTPUTS = new HashMap<>();

  final App app;

  public MountedApp(Path folder, String backend) throws IOException {
    app = App.of(folder, Main.class);
    app.jvmOptions.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-Dgenet.sealingKey=sealing-key",
            "-Dgenet.insecureKeyFile=keys.txt",
            "-Djava.io.tmpdir=" + Files.createDirectory(file("tmp"))));
    write("keys.txt", KEYS);
    write("known/a.txt", "first");
    write("known/more/b é.txt", "second".repeat(30_000));
    Files.createDirectory(file("known/more/empty"));
    write("shown/c.txt", "third");
    write("private.txt", "not mounted");
    app.configure(
        "Inside",
        App.UNTRACKED,
        "<Backend>" + backend + "</Backend>",
        "<Version product='1' security='2'/>",
        "<Shields insecureKeyFile='keys.txt'/>",
        "<Mount type='plain'>open</Mount>",
        "<Mount type='plain' readOnly='true'>shown</Mount>",
        "<Mount type='trusted'>known</Mount>",
        "<Mount type='encrypted'>vault</Mount>",
        "<Mount type='encrypted' key='records'>shared</Mount>");
    app.output = OUTPUTS.get(backend);
    if (app.output == null) {
      app.output = Scratch.folder("mounted").resolve("out");
      app.tryPartition().succeeded();
      OUTPUTS.put(backend, app.output);
    }
  }

  public Path file(String name) {
    return app.folder.resolve(name);
  }

  void write(String name, String text) throws IOException {
    Files.createDirectories(file(name).getParent());
    Files.writeString(file(name), text);
  }

  void flip(String name, int position) throws IOException {
    byte[] bytes = Files.readAllBytes(file(name));
    bytes[position] ^= 1;
    Files.write(file(name), bytes);
  }

  ProcessBuilder command(String... commands) {
    return app.java(app.output.resolve("host.jar"), commands);
  }

  List<String> run(String... commands) {
    return app.partitioned(commands).succeeded().lines().toList();
  }

  String one(String command) {
    return String.join("\n", run(command));
  }

  /**
   * Stands in for a build with other rules: replaces a line of the launcher's orders, and signs.
   */
  void reorder(String line, String replacement) throws IOException {
    if (!app.output.startsWith(app.folder)) {
      FileUtils.copyDirectory(app.output.toFile(), file("out").toFile());
      app.output = file("out");
    }
    Path orders = file("out/runtime/genet/jail.txt");
    String before = DigestList.digestOf(orders);
    assertThat(Files.readString(orders)).containsPattern("(?m)^" + line + "$");
    Files.writeString(
        orders, Files.readString(orders).replaceFirst("(?m)^" + line + "$", replacement));
    Path manifest = file("out/runtime/gramine/enclave.manifest");
    if (Files.exists(manifest)) {
      Files.writeString(
          manifest, Files.readString(manifest).replace(before, DigestList.digestOf(orders)));
    }
    Files.delete(app.output.resolve(DigestList.LIST));
    Files.delete(app.output.resolve(DigestList.SIGNATURE));
    DigestList.write(app.output, SigningKeys.choose(null, null, null, Optional::empty));
  }
}
