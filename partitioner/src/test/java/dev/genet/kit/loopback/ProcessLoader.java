package dev.genet.kit.loopback;

import com.google.common.io.Resources;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** A simulated process's class path, whose classes are {@linkplain Rebinder rebound} to it. */
public final class ProcessLoader extends URLClassLoader {
  private final SimulatedProcess process;

  static {
    registerAsParallelCapable();
  }

  ProcessLoader(SimulatedProcess process, List<Path> classPath) throws IOException {
    super(new URL[0], getPlatformClassLoader());
    this.process = process;
    for (Path entry : classPath) {
      addURL(entry.toUri().toURL());
    }
  }

  public SimulatedProcess process() {
    return process;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String file = name.replace('.', '/') + ".class";
    try {
      if (name.equals(ProcessCalls.class.getName())) {
        byte[] bytes = Resources.toByteArray(ProcessCalls.class.getResource('/' + file));
        return defineClass(name, bytes, 0, bytes.length);
      }
      if (name.startsWith(ProcessLoader.class.getPackageName())) {
        return ProcessLoader.class.getClassLoader().loadClass(name);
      }
      URL found = findResource(file);
      if (found == null) {
        throw new ClassNotFoundException(name);
      }
      URLConnection connection = found.openConnection();
      // The JVM would keep a JAR open, and go on reading it after the next build.
      connection.setUseCaches(false);
      byte[] bytes = Rebinder.rebind(JavaBase.link(name, IOUtils.toByteArray(connection)));
      return defineClass(name, bytes, 0, bytes.length, sourceOf(found));
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  /** A proxy finds its enclave beside the JAR that it came from. */
  private CodeSource sourceOf(URL classFile) {
    for (URL entry : getURLs()) {
      if (classFile.toString().contains(entry.toString())) {
        return new CodeSource(entry, (CodeSigner[]) null);
      }
    }
    return null;
  }
}
