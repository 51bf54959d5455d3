package dev.genet.kit.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes and runs container images with umoci and bubblewrap, which share nothing with Genet. */
public final class Containers {
  private static final String MAKE_BASE =
      """
      jdk=$1
      mkdir -p root/opt/java/bin root/proc root/dev root/sys root/tmp root/usr/bin root/etc
      cp "$jdk/bin/java" root/opt/java/bin
      cp "$(command -v setpriv)" root/usr/bin
      tar -ch --ignore-failed-read -C "$jdk" --exclude=src.zip --exclude=ct.sym --exclude='*.jsa' lib conf release | tar -x -C root/opt/java
      for library in $(ldd root/usr/bin/setpriv "$jdk/bin/java" "$jdk"/lib/libjava.so "$jdk"/lib/libzip.so "$jdk"/lib/libnio.so "$jdk"/lib/server/libjvm.so |
          grep -o '\\s/[^ ]*' | grep -v "/jvm/\\|$jdk" | sort -u); do
        cp -L --parents "$library" root
      done
      system=$(dirname "$(ldd root/usr/bin/setpriv | grep -o '/[^ ]*/libc.so.6')")
      for name in libm.so.6 libdl.so.2 libpthread.so.0 librt.so.1 libz.so.1 libstdc++.so.6 libgcc_s.so.1; do
        cp -L --parents "$system/$name" root
      done
      chmod -R a+rX root
      umoci init --layout oci
      umoci new --image oci:base
      umoci insert --rootless --image oci:base root /
      umoci config --image oci:base --config.env PATH=/opt/java/bin:/usr/bin --config.env LC_ALL=C.UTF-8 \\
        --config.entrypoint java --config.entrypoint -version
      umoci gc --layout oci
      tar -cf base.tar -C oci .
      rm -rf root oci
      """;

  private Containers() {}

  public static void require(String test) {
    Prerequisites.require(
        shell(
                    Path.of("."),
                    "command -v umoci && command -v setpriv && bwrap --ro-bind / / --proc /proc true")
                .status()
            == 0,
        test,
        "umoci, and bubblewrap with the right to mount");
  }

  /** Returns an OCI archive with that JDK's JVM and this machine's C library, and no shell. */
  public static Path baseIn(Path folder, Path jdk) throws IOException {
    shell(Files.createDirectories(folder), MAKE_BASE, jdk.toString()).succeeded();
    return folder.resolve("base.tar");
  }

  /** As its configuration says, without a network, and with nothing that it could write to. */
  public static Outcome run(Path image, String... arguments) throws IOException {
    Path folder = Files.createTempDirectory("genet-container");
    try {
      boolean isRoot = shell(folder, "test $(id -u) = 0").status() == 0;
      shell(
              folder,
              """
              mkdir oci; tar -xf "$1" -C oci
              umoci unpack $2 --image "oci:$(umoci ls --layout oci)" bundle""",
              image.toString(),
              isRoot ? "" : "--rootless")
          .succeeded();
      JsonObject process =
          JsonParser.parseString(Files.readString(folder.resolve("bundle/config.json")))
              .getAsJsonObject()
              .getAsJsonObject("process");
      String user = process.getAsJsonObject("user").get("uid").getAsString();
      assertThat(user).isNotEqualTo("0");
      List<String> command =
          new ArrayList<>(
              List.of(
                  "bwrap",
                  "--ro-bind",
                  folder + "/bundle/rootfs",
                  "/",
                  "--chdir",
                  process.get("cwd").getAsString()));
      command.addAll(
          List.of(
              "--proc /proc --dev /dev --remount-ro /dev --unshare-net --unshare-pid --die-with-parent --clearenv"
                  .split(" ", -1)));
      process
          .getAsJsonArray("env")
          .forEach(
              pair -> {
                command.add("--setenv");
                command.addAll(List.of(pair.getAsString().split("=", 2)));
              });
      command.addAll(
          isRoot
              ? List.of(
                  "setpriv", "--reuid", user, "--regid", user, "--clear-groups", "--no-new-privs")
              : List.of("--unshare-user", "--uid", user));
      process.getAsJsonArray("args").forEach(word -> command.add(word.getAsString()));
      command.addAll(List.of(arguments));
      return Outcome.of(command);
    } finally {
      shell(Path.of("."), "chmod -R u+w \"$1\"; rm -r \"$1\"", folder.toString()).succeeded();
    }
  }

  public static Outcome shell(Path folder, String script, String... arguments) {
    List<String> command = new ArrayList<>(List.of("sh", "-ec", script, "sh"));
    command.addAll(List.of(arguments));
    return Outcome.of(new ProcessBuilder(command).directory(folder.toFile()));
  }
}
