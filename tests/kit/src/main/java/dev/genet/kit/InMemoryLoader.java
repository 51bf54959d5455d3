package dev.genet.kit;

import java.util.Map;

/** Loads class files that a test has made, by internal name. The test's own classes come first. */
public final class InMemoryLoader extends ClassLoader {
  private final Map<String, byte[]> files;

  public InMemoryLoader(Map<String, byte[]> files) {
    super(InMemoryLoader.class.getClassLoader());
    this.files = files;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes = files.get(name.replace('.', '/'));
    if (bytes == null) {
      throw new ClassNotFoundException(name);
    }
    return defineClass(name, bytes, 0, bytes.length);
  }
}
