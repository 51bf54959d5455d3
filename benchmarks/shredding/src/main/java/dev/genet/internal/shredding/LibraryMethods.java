package dev.genet.internal.shredding;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * Prints how many methods a JAR declares outside Genet's own packages. Abstract ones count, and so
 * do those whose code Genet has replaced by a trap.
 */
public final class LibraryMethods {
  private LibraryMethods() {}

  public static void main(String[] arguments) throws IOException {
    int methods = 0;
    try (ZipInputStream jar = new ZipInputStream(Files.newInputStream(Path.of(arguments[0])))) {
      for (ZipEntry entry; (entry = jar.getNextEntry()) != null; ) {
        if (entry.getName().endsWith(".class") && !entry.getName().startsWith("dev/genet/")) {
          ClassNode type = new ClassNode();
          new ClassReader(jar.readAllBytes()).accept(type, ClassReader.SKIP_CODE);
          methods += type.methods.size();
        }
      }
    }
    System.out.println(methods);
  }
}
