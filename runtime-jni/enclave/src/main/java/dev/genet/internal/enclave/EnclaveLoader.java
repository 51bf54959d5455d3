package dev.genet.internal.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.wire.ShreddedKeys;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.security.SecureClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/**
 * The enclave's system class loader. It defines the application's classes from enclave.jar, and
 * sees every lookup of a resource that fails, also those that the JDK makes.
 */
public final class EnclaveLoader extends SecureClassLoader {
  static {
    registerAsParallelCapable();
  }

  /** Those that check their own bytes, and so must find their own files. */
  private final List<PackedJar> wholeJars = new ArrayList<>();

  private @Nullable Manifest manifest;

  /** Called by the JVM, with the loader that has Genet's runtime. */
  public EnclaveLoader(ClassLoader parent) {
    super(parent);
    if (Contents.JAR.getEntry(ShreddedKeys.WHOLE) != null) {
      File folder = new File(System.getProperty("java.home"), ShreddedKeys.WHOLE_FOLDER);
      for (String name : new String(Contents.read(ShreddedKeys.WHOLE), UTF_8).split("\n", -1)) {
        wholeJars.add(new PackedJar(new File(folder, name)));
      }
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String file = name.replace('.', '/') + ".class";
    if (name.contains("/") || Contents.JAR.getEntry(file) == null) {
      throw new ClassNotFoundException(name);
    }
    try {
      definePackageOnce(name.substring(0, Math.max(0, name.lastIndexOf('.'))));
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
    byte[] bytes = Contents.read(file);
    return defineClass(name, bytes, 0, bytes.length, holderOf(file).source);
  }

  @Override
  public @Nullable URL findResource(String path) {
    if (path.endsWith(".class")) {
      Shredded.checkClass(path.substring(0, path.lastIndexOf('.')).replace('/', '.'));
    }
    Shredded.checkResource(path);
    return holderOf(path).find(path);
  }

  @Override
  public Enumeration<URL> findResources(String path) {
    // The application's finder of loggers is on the host, where the enclave's own leads.
    if (path.equals("META-INF/services/java.lang.System$LoggerFinder")) {
      return Collections.emptyEnumeration();
    }
    Shredded.checkResource(path);
    // Where several JARs had the resource, the later copies are kept under numbered folders.
    List<URL> copies = new ArrayList<>();
    for (URL url = holderOf(path).find(path);
        url != null;
        url = Contents.ENCLAVE.find(ShreddedKeys.laterCopy(path, copies.size() + 1))) {
      copies.add(url);
    }
    return Collections.enumeration(copies);
  }

  /**
   * enclave.jar has what the class path had first, which a whole JAR may have come too late for.
   */
  private PackedJar holderOf(String path) {
    for (PackedJar jar : wholeJars) {
      ZipEntry own = jar.zip.getEntry(path);
      ZipEntry first = Contents.JAR.getEntry(path);
      if (own != null && first != null && own.getCrc() == first.getCrc()) {
        return jar;
      }
    }
    return Contents.ENCLAVE;
  }

  @SuppressWarnings("deprecation")
  private synchronized void definePackageOnce(String name) throws IOException {
    if (name.isEmpty() || getPackage(name) != null) {
      return;
    }
    if (manifest == null) {
      manifest = new Manifest(new ByteArrayInputStream(Contents.read(ShreddedKeys.PACKAGES)));
    }
    Attributes said =
        manifest.getEntries().getOrDefault(name.replace('.', '/') + '/', new Attributes());
    definePackage(
        name,
        said.getValue(Attributes.Name.SPECIFICATION_TITLE),
        said.getValue(Attributes.Name.SPECIFICATION_VERSION),
        said.getValue(Attributes.Name.SPECIFICATION_VENDOR),
        said.getValue(Attributes.Name.IMPLEMENTATION_TITLE),
        said.getValue(Attributes.Name.IMPLEMENTATION_VERSION),
        said.getValue(Attributes.Name.IMPLEMENTATION_VENDOR),
        null);
  }
}
