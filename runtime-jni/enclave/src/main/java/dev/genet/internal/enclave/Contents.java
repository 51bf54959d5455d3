package dev.genet.internal.enclave;

import java.io.DataInputStream;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * The files of enclave.jar. Its signature is not checked again: the launcher has checked every
 * byte.
 */
final class Contents {
  static final File FILE =
      new File(new File(System.getProperty("java.home")).getParent(), "enclave.jar");

  /** As a {@link JarFile} it would read the manifest, which has a digest of each class. */
  static final ZipFile JAR = open();

  private Contents() {}

  /** For a file that exists. */
  static byte[] read(String path) {
    ZipEntry entry = JAR.getEntry(path);
    try (DataInputStream in = new DataInputStream(JAR.getInputStream(entry))) {
      byte[] bytes = new byte[(int) entry.getSize()];
      in.readFully(bytes);
      return bytes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The URL that a class path would give, or null if there is no such file. */
  static @Nullable URL find(String path) {
    if (JAR.getEntry(path) == null) {
      return null;
    }
    try {
      String quoted = new URI(null, null, '/' + path, null).toString();
      return new URL("jar", "", -1, FILE.toURI() + "!" + quoted, new Opener());
    } catch (MalformedURLException | URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private static ZipFile open() {
    try {
      return new ZipFile(FILE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The JDK's own would check the signature, and bring the code for certificates along. */
  private static final class Opener extends URLStreamHandler {
    @Override
    protected URLConnection openConnection(URL url) throws IOException {
      return new JarURLConnection(url) {
        @Override
        public void connect() throws IOException {
          if (getEntryName() != null && JAR.getEntry(getEntryName()) == null) {
            throw new FileNotFoundException(url.toString());
          }
        }

        /** One of the caller's own, which may close it. */
        @Override
        public JarFile getJarFile() throws IOException {
          return new JarFile(FILE, false);
        }

        @Override
        public InputStream getInputStream() throws IOException {
          connect();
          return JAR.getInputStream(JAR.getEntry(getEntryName()));
        }

        @Override
        public long getContentLengthLong() {
          ZipEntry entry = getEntryName() == null ? null : JAR.getEntry(getEntryName());
          return entry == null ? -1 : entry.getSize();
        }

        @Override
        public long getLastModified() {
          return FILE.lastModified();
        }
      };
    }
  }
}
