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

  /** Only there for an RSA signer: its modulus, a space and its exponent, in hexadecimal. */
  public static final String RSA_KEY = "rsa-key.txt";

  /**
   * A copy of the channel's library, to compare the folder's with before that can hash anything.
   */
  public static final String LIBRARY = "library.bin";

  public static final String HEAP = "heap.txt";
  public static final String BACKEND = "backend.txt";

  /** The classes of host.jar, one on each line. */
  public static final String CLASSES = "classes.txt";

  /** Where the output folder is, for proxies that were unpacked from host.jar. */
  public static final String FOLDER = "folder.txt";

  /** Where the output folder has the library. */
  public static final String LIBRARY_FILE = "runtime/genet/libgenet.so";

  /** The file of the output folder that has the build's name. */
  public static final String NAME_FILE = "build.txt";

  final Class<?> anyProxy;
  final String name;
  final byte[] table;
  final byte @Nullable [] profiles;
  final boolean generalizesExceptions;
  final byte[] codecs;
  final byte[] library;
  final Signer signer;
  final long heapBytes;
  final String backend;
  final @Nullable String folder;
  final @Nullable EmbeddedEnclave embedded;

  private final @Nullable Preloader preloader;

  Build(Class<?> anyProxy, String name) {
    this.anyProxy = anyProxy;
    this.name = name;
    table = read(BOUNDARY);
    Boundary.requireVersion(table);
    profiles = find(PROFILES) == null ? null : read(PROFILES);
    generalizesExceptions = find(GENERALIZES) != null;
    codecs = read(CODECS);
    library = read(LIBRARY);
    signer = new Signer(read(SIGNER), find(RSA_KEY) == null ? null : text(RSA_KEY));
    heapBytes = Long.parseLong(text(HEAP));
    backend = text(BACKEND);
    folder = find(FOLDER) == null ? null : text(FOLDER);
    embedded = EmbeddedEnclave.find(this::find);
    preloader =
        embedded != null
            ? null
            : Preloader.start(text(CLASSES).split("\n", -1), anyProxy.getClassLoader());
  }

  static EnclaveException gone(String reason, @Nullable Throwable cause) {
    return new EnclaveException(
        "The build that this host started with is gone: "
            + reason
            + ". Restart the host with the host.jar or archive of the present build, or put the"
            + " old one back. [GEN502]",
        cause);
  }

  void finishPreloading() {
    if (preloader != null) {
      preloader.run();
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
