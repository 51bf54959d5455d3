package dev.genet.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;

/**
 * The classes that a build loads, parsed and linked, from which the next command starts sooner. The
 * script bin/genet names the file when it is missing, and passes it to the JVM from then on.
 */
final class StartupArchive {
  private static final String PROPERTY = "genet.startupArchive";

  private StartupArchive() {}

  /** Call this after a build that went through every stage. */
  static void writeIfAsked() {
    String name = System.getProperty(PROPERTY);
    if (name == null) {
      return;
    }
    Path archive = Path.of(name);
    // The JDK prints the file's name.
    PrintStream out = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    try {
      // Those of earlier builds of Genet, and drafts. The name up to its last hyphen tells the JVM.
      String own = archive.getFileName().toString();
      try (DirectoryStream<Path> stale =
          Files.newDirectoryStream(
              archive.getParent(), own.substring(0, own.lastIndexOf('-')) + "-*.jsa*")) {
        for (Path file : stale) {
          Files.deleteIfExists(file);
        }
      }
      // If the JVM cannot write one, this keeps the script from asking again.
      Files.createFile(archive);
      Path draft = Path.of(name + ProcessHandle.current().pid());
      ManagementFactory.getPlatformMBeanServer()
          .invoke(
              new ObjectName("com.sun.management:type=DiagnosticCommand"),
              "vmCds",
              new Object[] {new String[] {"dynamic_dump", '"' + draft.toString() + '"'}},
              new String[] {String[].class.getName()});
      Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException | JMException | JMRuntimeException e) {
      // The command only starts more slowly.
    } finally {
      System.setOut(out);
    }
  }
}
