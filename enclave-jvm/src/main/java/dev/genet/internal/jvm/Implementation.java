package dev.genet.internal.jvm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.FileUtils;

/**
 * A class of the JDK that programs ask for by the name of an algorithm or a charset.
 *
 * @param type a provider's type of service, such as {@code Cipher}, or {@code Charset}
 * @param className an internal name
 * @param names the standard name, and then the aliases
 */
public record Implementation(String type, String className, List<String> names) {
  /** Asks the JDK itself, since vendors and updates differ. */
  public static List<Implementation> allIn(Path jdkHome) throws IOException {
    Path folder = Files.createTempDirectory("genet-probe");
    String file = JdkProbe.class.getName().replace('.', '/') + ".class";
    try {
      FileUtils.copyInputStreamToFile(
          Objects.requireNonNull(JdkProbe.class.getResourceAsStream("/" + file)),
          folder.resolve(file).toFile());
      return JdkTool.run(
              jdkHome.resolve("bin/java"),
              jdkHome,
              "list its algorithms",
              List.of(
                  "-XX:+UseSerialGC",
                  "-XX:TieredStopAtLevel=1",
                  "-cp",
                  folder.toString(),
                  JdkProbe.class.getName()))
          .lines()
          .sorted()
          .map(line -> List.of(line.split("\t")))
          .filter(parts -> parts.size() > 2)
          .map(
              parts ->
                  new Implementation(
                      parts.get(0), internalName(parts.get(1)), parts.subList(2, parts.size())))
          .toList();
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  /** Providers that make their own instances may write a nested class with a dot. */
  private static String internalName(String className) {
    return className.replaceFirst("(\\.[A-Z]\\w*)\\.", "$1\\$").replace('.', '/');
  }

  public boolean isCharset() {
    return type.equals(JdkProbe.CHARSET);
  }
}
