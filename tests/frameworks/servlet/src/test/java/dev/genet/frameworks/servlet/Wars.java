package dev.genet.frameworks.servlet;

import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Packs test servlets. They are written for Jakarta, and renamed for an older Tomcat. */
final class Wars {
  static final Path TEST_CLASSES =
      App.CHECKOUT.resolve("tests/frameworks/servlet/target/test-classes");

  private Wars() {}

  /** The application in {@code com.example.web}, for the API whose names start as given. */
  static Path probes(Path war, String api) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(war))) {
      add(zip, TEST_CLASSES.resolve("web"), "", bytes -> bytes);
      add(
          zip,
          TEST_CLASSES.resolve("com/example/web"),
          "WEB-INF/classes/com/example/web/",
          bytes -> rename(bytes, api));
    }
    return war;
  }

  static Path probeClasses(Path jar, String api) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      add(
          zip,
          TEST_CLASSES.resolve("com/example/web"),
          "com/example/web/",
          bytes -> rename(bytes, api));
    }
    return jar;
  }

  static Path ofClass(Path war, Path classes, String file) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(war))) {
      zip.putNextEntry(new ZipEntry("WEB-INF/classes/" + file));
      Files.copy(classes.resolve(file), zip);
    }
    return war;
  }

  private static void add(
      ZipOutputStream zip, Path folder, String prefix, UnaryOperator<byte[]> change)
      throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        zip.putNextEntry(new ZipEntry(prefix + folder.relativize(file)));
        zip.write(change.apply(Files.readAllBytes(file)));
      }
    }
  }

  private static byte[] rename(byte[] bytes, String api) {
    Remapper names =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String name) {
            return name.replace("jakarta", api);
          }

          @Override
          public Object mapValue(Object value) {
            return value instanceof String text ? map(text) : super.mapValue(value);
          }
        };
    ClassWriter out = new ClassWriter(0);
    new ClassReader(bytes).accept(new ClassRemapper(out, names), 0);
    return out.toByteArray();
  }
}
