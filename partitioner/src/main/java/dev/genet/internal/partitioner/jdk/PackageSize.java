package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkModule;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.FilenameUtils;
import org.objectweb.asm.ClassReader;

/**
 * How much code a package has.
 *
 * @param name with dots
 */
public record PackageSize(String module, String name, int classes, int methods) {
  private static final int FIELDS_AFTER_HEADER = 8;
  private static final int ATTRIBUTES_IN_MEMBER = 6;

  /** Those of a container, in the order of their names. */
  public static List<PackageSize> allIn(String module, Container container) {
    SortedMap<String, PackageSize> sizes = new TreeMap<>();
    for (String file : container.files()) {
      if (file.endsWith(".class") && !file.equals(JdkModule.DESCRIPTOR)) {
        String name = FilenameUtils.getPathNoEndSeparator(file).replace('/', '.');
        sizes.merge(
            name,
            new PackageSize(module, name, 1, countMethods(container.read(file))),
            PackageSize::plus);
      }
    }
    return List.copyOf(sizes.values());
  }

  public PackageSize plus(PackageSize more) {
    return new PackageSize(module, name, classes + more.classes, methods + more.methods);
  }

  /** Steps over the interfaces and fields, since parsing the whole JDK would take seconds. */
  public static int countMethods(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    int at = reader.header + FIELDS_AFTER_HEADER + 2 * reader.getInterfaces().length;
    int fields = reader.readUnsignedShort(at);
    at += 2;
    for (int field = 0; field < fields; field++) {
      int attributes = reader.readUnsignedShort(at + ATTRIBUTES_IN_MEMBER);
      at += ATTRIBUTES_IN_MEMBER + 2;
      for (int attribute = 0; attribute < attributes; attribute++) {
        at += 2 + Integer.BYTES + reader.readInt(at + 2);
      }
    }
    return reader.readUnsignedShort(at);
  }
}
