package dev.genet.internal.enclave;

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
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * A JAR of the output folder, and the handler of its URLs. The JDK's own would check the signature,
 * and bring the code for certificates along.
 */
final class PackedJar extends URLStreamHandler {
  /** As a {@link JarFile} it would read the manifest, which has a digest of each class. */
  final ZipFile zip;

  final CodeSource source;
  private final File file;

  PackedJar(File file) {
    this.file = file;
    try {
      zip = new ZipFile(file);
      source = new CodeSource(file.toURI().toURL(), (CodeSigner[]) null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The URL that a class path would give, or null if there is no such file. */
  @Nullable URL find(String path) {
    if (zip.getEntry(path) == null) {
      return null;
    }
    try {
      String quoted = new URI(null, null, '/' + path, null).toString();
      return new URL("jar", "", -1, file.toURI() + "!" + quoted, this);
    } catch (MalformedURLException | URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  protected URLConnection openConnection(URL url) throws IOException {
    return new JarURLConnection(url) {
      @Override
      public void connect() throws IOException {
        if (getEntryName() != null && zip.getEntry(getEntryName()) == null) {
          throw new FileNotFoundException(url.toString());
        }
      }

      /** One of the caller's own, which may close it. */
      @Override
      public JarFile getJarFile() throws IOException {
        return new JarFile(file, false);
      }

      @Override
      public InputStream getInputStream() throws IOException {
        connect();
        return zip.getInputStream(zip.getEntry(getEntryName()));
      }

      @Override
      public long getContentLengthLong() {
        ZipEntry entry = getEntryName() == null ? null : zip.getEntry(getEntryName());
        return entry == null ? -1 : entry.getSize();
      }

      @Override
      public long getLastModified() {
        return file.lastModified();
      }
    };
  }
}
