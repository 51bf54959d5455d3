package dev.genet.internal.sizes;

import dev.genet.internal.audit.AuditException;
import dev.genet.internal.audit.Enclave;
import dev.genet.internal.audit.Inspection;
import dev.genet.internal.audit.Inspection.Size;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.ClassPathSyntax;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Prints an enclave's size as the paper's tables give it, with the running JDK as the input. */
public final class ShreddingSizes {
  private ShreddingSizes() {}

  public static void main(String[] arguments) throws IOException {
    if (arguments.length != 2) {
      System.err.println("Usage: benchmarks/sizes DIR CLASSPATH");
      System.exit(2);
    }
    try (JdkImage jdk = new JdkImage(Path.of(System.getProperty("java.home")));
        Container runtime = ClassPath.openRuntime();
        ClassPath classPath =
            ClassPath.open(
                ClassPathSyntax.parse(arguments[1]),
                jdk.target(),
                path -> false,
                new Diagnostics())) {
      Path folder = Path.of(arguments[0]);
      List<Size> shredded = Inspection.of(Enclave.open(folder)).code();
      WholeClasses originals = new WholeClasses(classPath, jdk, runtime);
      Set<String> named = originals.closureOf(classesIn(folder.resolve("enclave.jar")));

      System.out.printf("%-10s %9s %9s %11s%n", "Shredding", "Classes", "Methods", "Lines");
      print("None", originals.sizes(originals.names()));
      print("By class", originals.sizes(named));
      print("By method", shredded);
    } catch (BadInputException | AuditException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    }
  }

  private static List<String> classesIn(Path jar) throws IOException {
    try (ZipFile entries = new ZipFile(jar.toFile())) {
      return WholeClasses.classNames(entries.stream().map(ZipEntry::getName)).toList();
    }
  }

  private static void print(String shredding, List<Size> parts) {
    System.out.printf(
        "%-10s %,9d %,9d %,11d%n",
        shredding,
        parts.stream().mapToLong(Size::classes).sum(),
        parts.stream().mapToLong(Size::methods).sum(),
        parts.stream().mapToLong(Size::lines).sum());
  }
}
