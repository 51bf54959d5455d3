package dev.genet.internal.partitioner;

import dev.genet.internal.host.Gramine;
import dev.genet.internal.jvm.GramineImage;
import dev.genet.internal.jvm.NativeParts;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Platform;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.wire.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/**
 * What this machine has of the things that each back end needs.
 *
 * @param parts what the launcher found by trying it
 */
public record Machine(List<String> parts) {
  private static final String PARTIAL =
      ", or accept that with <Backend insecurePartialJail=\"true\">.";

  public static Machine examine() throws IOException {
    Platform.requireLinux();
    Path launcher = Files.createTempFile("genet-launcher", null);
    try (Container runtime = ClassPath.openRuntime()) {
      Files.write(launcher, NativeParts.read(runtime, NativeParts.LAUNCHER));
      Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
      Process probe =
          new ProcessBuilder(launcher.toString(), "probe").redirectErrorStream(true).start();
      return new Machine(probe.inputReader().lines().toList());
    } catch (IOException e) {
      throw new BadInputException(
          launcher,
          "cannot be run ("
              + e.getMessage()
              + "). This test needs a temporary folder that is not mounted noexec. [GEN412]");
    } finally {
      Files.delete(launcher);
    }
  }

  /** The first thing that a build would miss, with its remedy. */
  public List<String> lacksToBuild(Backend backend) {
    try {
      if (backend != Backend.PROCESS) {
        Gramine unused = GramineImage.requireForBuilding(backend);
      }
      return List.of();
    } catch (IOException e) {
      return List.of(String.valueOf(e.getMessage()));
    }
  }

  /** Each with its remedy. */
  public List<String> lacksToRun(Backend backend) {
    List<String> lacks = new ArrayList<>();
    if (!parts.contains("landlock")) {
      lacks.add(
          "The kernel has no Landlock. Use Linux 5.13 or later with Landlock enabled (RHEL has it from 9.6)"
              + PARTIAL);
    }
    if (!parts.contains("seccomp")) {
      lacks.add("The kernel has no seccomp filters. Use one that has them" + PARTIAL);
    }
    try {
      if (backend != Backend.PROCESS) {
        Gramine unused = Gramine.of(backend);
      }
    } catch (IOException e) {
      lacks.add(String.valueOf(e.getMessage()));
    }
    try {
      if (backend == Backend.SGX) {
        Gramine.requireSgxDevice();
        if (!parts.contains("edmm")) {
          lacks.add("The CPU cannot add pages to an enclave (EDMM). Use one that has SGX2.");
        }
      }
    } catch (IOException e) {
      lacks.add(String.valueOf(e.getMessage()));
    }
    return lacks;
  }

  public List<String> notesOn(Backend backend) {
    List<String> notes = new ArrayList<>();
    if (backend != Backend.SGX) {
      notes.add("It gives no hardware protection.");
    } else if (!Files.exists(Path.of("/var/run/aesmd/aesm.socket"))) {
      notes.add(
          "An enclave with an <Owner> also needs Intel's aesmd for its quotes, which does not run here.");
    }
    if (backend != Backend.PROCESS && !parts.contains("other-sockets")) {
      notes.add(
          "Its jail leaves this machine's local sockets open, such as Docker's, to native code in the"
              + " enclave. To shut them, let this user make namespaces, or use a kernel with"
              + " version 9 of Landlock.");
    }
    return notes;
  }
}
