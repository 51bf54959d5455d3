package dev.genet.internal.partitioner.deploy;

import dev.genet.internal.model.integration.Services;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** A framework's own kind of archive. An integration offers it as a service. */
public interface ArchiveFormat {
  static List<ArchiveFormat> installed() {
    return Services.of(ArchiveFormat.class);
  }

  /** Empty if an archive with these files is not of this kind. */
  Optional<Layout> layoutOf(List<String> files);

  /**
   * The files that list an archive's contents and must change, by name.
   *
   * @param archive gives a file's contents, if it has the file
   * @param written the files that are new or changed in its copy
   */
  Map<String, byte[]> indexes(Function<String, Optional<byte[]>> archive, Set<String> written);
}
