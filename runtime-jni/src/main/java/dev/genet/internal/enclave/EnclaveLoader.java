package dev.genet.internal.enclave;

import dev.genet.internal.wire.ShreddedKeys;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * The enclave's system class loader. It defines the application's classes from enclave.jar itself,
 * so that it sees every lookup that fails, also those that the JDK makes.
 */
public final class EnclaveLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final JarFile jar;
  private final URL location;
  private final CodeSource source;

  /** Called by the JVM, with the loader that has Genet's runtime and the resources. */
  public EnclaveLoader(ClassLoader parent) throws IOException {
    super(new URL[0], parent);
    File file = new File(System.getProperty("java.class.path"));
    // The launcher has checked every byte of it.
    jar = new JarFile(file, false);
    location = file.toURI().toURL();
    source = new CodeSource(location, (CodeSigner[]) null);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (entryOf(name) == null) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    JarEntry entry = entryOf(name);
    if (entry != null) {
      return define(name, entry);
    }
    Shredded.checkClass(name);
    throw new ClassNotFoundException(name);
  }

  @Override
  public @Nullable URL findResource(String path) {
    if (path.endsWith(".class")) {
      Shredded.checkClass(path.substring(0, path.lastIndexOf('.')).replace('/', '.'));
    }
    Shredded.checkResource(path);
    return null;
  }

  @Override
  public Enumeration<URL> findResources(String path) throws IOException {
    Shredded.checkResource(path);
    // Where several JARs had the resource, the later copies are kept under numbered folders.
    List<URL> later = new ArrayList<>();
    for (int copy = 2; ; copy++) {
      URL url = getParent().getResource(ShreddedKeys.laterCopy(path, copy));
      if (url == null) {
        return Collections.enumeration(later);
      }
      later.add(url);
    }
  }

  private @Nullable JarEntry entryOf(String name) {
    boolean parents = name.startsWith("dev.genet.") || name.contains("/");
    return parents ? null : jar.getJarEntry(name.replace('.', '/') + ".class");
  }

  @SuppressWarnings("deprecation")
  private Class<?> define(String name, JarEntry entry) throws ClassNotFoundException {
    try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
      byte[] bytes = new byte[(int) entry.getSize()];
      in.readFully(bytes);
      String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
      synchronized (jar) {
        if (!packageName.isEmpty() && getPackage(packageName) == null) {
          definePackage(packageName, jar.getManifest(), location);
        }
      }
      return defineClass(name, bytes, 0, bytes.length, source);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
