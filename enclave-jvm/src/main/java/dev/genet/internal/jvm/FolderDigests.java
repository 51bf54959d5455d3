package dev.genet.internal.jvm;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The digests of an output folder as it grows. It reads each file once, so none may change. */
public final class FolderDigests {
  private final Path folder;
  private final Map<Path, String> known = new HashMap<>();

  public FolderDigests(Path folder) {
    this.folder = folder;
  }

  /** By their paths in the folder. */
  public synchronized SortedMap<String, String> ofAll() throws IOException {
    return FileDigests.below(folder, known);
  }

  /** Of enclave.jar and {@code runtime/}. Other files may be written meanwhile. */
  public synchronized SortedMap<String, String> ofEnclave() throws IOException {
    SortedMap<String, String> digests = new TreeMap<>();
    for (String part : List.of("enclave.jar", "runtime")) {
      FileDigests.below(folder.resolve(part), known)
          .forEach((name, digest) -> digests.put(Path.of(part, name).toString(), digest));
    }
    return digests;
  }
}
