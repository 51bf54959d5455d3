package dev.genet.internal.partitioner.deploy;

import dev.genet.EnclaveException;
import dev.genet.internal.host.Build;
import dev.genet.internal.host.EmbeddedEnclave;
import dev.genet.internal.host.EnclaveCache;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.TextFiles;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Fills a cache ahead of time, with the code that would otherwise do so at the first call. */
public final class Unpacker {
  private Unpacker() {}

  /** Returns the folder of each enclave in the archive. */
  public static List<Path> unpack(Path archive, Path cache) {
    try (Zip zip = new Zip(archive);
        URLClassLoader files = new URLClassLoader(new URL[] {archive.toUri().toURL()}, null)) {
      List<Path> folders = new ArrayList<>();
      for (String resources : enclavesIn(zip)) {
        EmbeddedEnclave enclave =
            EmbeddedEnclave.find(file -> files.findResource(resources + file));
        folders.add(
            EnclaveCache.readableByAll(cache).intactFolderOf(Objects.requireNonNull(enclave)));
      }
      if (folders.isEmpty()) {
        throw new BadInputException(
            archive,
            "holds no enclave. Name the file that genet partition --archive wrote. [GEN801]");
      }
      return folders;
    } catch (EnclaveException e) {
      throw new BadInputException(archive, "was not unpacked. " + e.getMessage());
    } catch (IOException e) {
      throw TextFiles.unreadable(archive, e);
    }
  }

  /** The folder of each embedded enclave's resources, with its last slash. */
  static List<String> enclavesIn(Zip archive) {
    String enclaves = Layout.of(archive).classes() + Build.ENCLAVES;
    return archive.files().stream()
        .filter(
            file -> file.startsWith(enclaves) && file.endsWith("/" + EmbeddedEnclave.DESCRIPTOR))
        .map(file -> file.substring(0, file.lastIndexOf('/') + 1))
        .toList();
  }
}
