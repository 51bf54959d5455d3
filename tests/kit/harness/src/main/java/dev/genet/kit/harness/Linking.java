package dev.genet.kit.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.commons.io.FileUtils;

/** Has this JVM link, and so verify, shredded classes. */
final class Linking {
  private Linking() {}

  /** A class may fail only as its original does. The JDK's are left out. */
  static void assertVerifies(Path jar, List<String> classPath)
      throws IOException, ClassNotFoundException {
    try (JarFile entries = new JarFile(jar.toFile());
        URLClassLoader shredded = loaderOf(List.of(jar.toString()));
        URLClassLoader original = loaderOf(classPath)) {
      for (String file :
          entries.stream()
              .map(JarEntry::getName)
              .filter(name -> name.endsWith(".class"))
              .toList()) {
        String name = file.replaceFirst("\\.class$", "").replace('/', '.');
        if (ClassLoader.getPlatformClassLoader().getResource(file) != null) {
          continue;
        }
        try {
          link(shredded, name);
        } catch (LinkageError e) {
          assertThatThrownBy(() -> link(original, name), "%s fails with %s", name, e)
              .isInstanceOf(e.getClass());
        }
      }
    }
  }

  /** HotSpot links a class before it lists its members. */
  private static void link(ClassLoader loader, String name) throws ClassNotFoundException {
    Class<?> type = loader.loadClass(name);
    assertThat(
            List.of(
                type.getDeclaredMethods(),
                type.getDeclaredFields(),
                type.getDeclaredConstructors()))
        .hasSize(3);
  }

  private static URLClassLoader loaderOf(List<String> paths) throws IOException {
    return new URLClassLoader(
        FileUtils.toURLs(paths.stream().map(File::new).toArray(File[]::new)),
        ClassLoader.getPlatformClassLoader());
  }
}
