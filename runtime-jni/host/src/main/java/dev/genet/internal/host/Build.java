package dev.genet.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.EnclaveException;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Bytes;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URL;
import org.jspecify.annotations.Nullable;

/**
 * What host.jar says of the one build that its proxies belong to. The resources' paths have that
 * build's name, so a host.jar that has taken the place of this one cannot supply them.
 */
public final class Build {
  /** Followed by a build's name and a slash: the folder of its resources. */
  public static final String ENCLAVES = "META-INF/genet/enclaves/";

  public static final String BOUNDARY = "boundary.bin";
  public static final String CODECS = "codecs.bin";

  /** Only there if some objects stay on the host. */
  public static final String PROFILES = "profiles.bin";

  /** Empty, and only there if a callback's exception may enter as one of its superclasses. */
  public static final String GENERALIZES = "generalizes-exceptions";

  public static final String SIGNER = "signer.der";
  public static final String HEAP = "heap.txt";
  public static final String BACKEND = "backend.txt";

  /** The classes of host.jar, one on each line. */
  public static final String CLASSES = "classes.txt";

  /** Where the output folder is, for proxies that were unpacked from host.jar. */
  public static final String FOLDER = "folder.txt";

  /** The file of the output folder that has the build's name. */
  public static final String NAME_FILE = "build.txt";

  final Class<?> anyProxy;
  final String name;
  final byte[] table;
  final byte @Nullable [] profiles;
  final boolean generalizesExceptions;
  final byte[] codecs;
  final byte[] signer;
  final long heapBytes;
  final String backend;
  final @Nullable String folder;
  final @Nullable EmbeddedEnclave embedded;

  Build(Class<?> anyProxy, String name) {
    this.anyProxy = anyProxy;
    this.name = name;
    table = read(BOUNDARY);
    Boundary.requireVersion(table);
    profiles = find(PROFILES) == null ? null : read(PROFILES);
    generalizesExceptions = find(GENERALIZES) != null;
    codecs = read(CODECS);
    signer = read(SIGNER);
    heapBytes = Long.parseLong(text(HEAP));
    backend = text(BACKEND);
    folder = find(FOLDER) == null ? null : text(FOLDER);
    embedded = EmbeddedEnclave.find(this::find);
    if (embedded == null) {
      loadClasses();
    }
  }

  static EnclaveException gone(String reason, @Nullable Throwable cause) {
    return new EnclaveException(
        "The build that this host started with is gone: "
            + reason
            + ". Restart the host with the host.jar or archive of the present build, or put the"
            + " old one back. [GEN502]",
        cause);
  }

  /** The JVM would read each at its first use, by when the folder may have been copied over. */
  private void loadClasses() {
    for (String type : text(CLASSES).split("\n", -1)) {
      try {
        Class.forName(type, false, anyProxy.getClassLoader());
      } catch (ClassNotFoundException | LinkageError ofNoUseOnThisHost) {
        // If it is used after all, that fails as it would have.
      }
    }
  }

  private @Nullable URL find(String file) {
    return anyProxy.getResource('/' + ENCLAVES + name + '/' + file);
  }

  private String text(String file) {
    return new String(read(file), UTF_8);
  }

  private byte[] read(String file) {
    URL resource = find(file);
    try {
      if (resource == null) {
        throw new FileNotFoundException(ENCLAVES + name + '/' + file);
      }
      return Bytes.read(resource);
    } catch (IOException e) {
      throw gone("host.jar was replaced or deleted, or is incomplete (" + e + ")", e);
    }
  }
}
