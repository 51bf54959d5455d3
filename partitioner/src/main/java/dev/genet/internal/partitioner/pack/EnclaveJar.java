package dev.genet.internal.partitioner.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.jvm.ClassLibrary;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.partitioner.jdk.JdkSlice;
import dev.genet.internal.partitioner.reach.ServiceFiles;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.partitioner.shred.ShreddedIndex;
import dev.genet.internal.partitioner.sign.SigningKey;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.ShreddedKeys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;

/** Packs and signs enclave.jar. */
public final class EnclaveJar {
  private EnclaveJar() {}

  public static void write(
      Path jar,
      Program program,
      Slice slice,
      SortedMap<String, byte[]> classes,
      SortedMap<String, byte[]> generated,
      JdkSlice jdk,
      ClassLibrary library,
      Boundary boundary,
      Profiles profiles,
      SigningKey key)
      throws IOException {
    Archive archive = new Archive();
    library
        .modules()
        .forEach(
            (module, files) ->
                files.forEach((path, bytes) -> archive.files.put(pathOf(module, path), bytes)));
    classes.forEach((name, bytes) -> archive.addClass(name, bytes, program.get(name).container()));
    generated.forEach((name, bytes) -> archive.files.put(name + ".class", bytes));
    slice.resources().keySet().forEach(path -> addResource(archive, program.classPath(), path));
    archive.files.put(Boundary.RESOURCE, boundary.toBytes());
    archive.files.put(Profiles.RESOURCE, profiles.toBytes());
    archive.files.put(ShreddedKeys.RESOURCE, ShreddedIndex.of(program, slice, jdk));
    archive.files.put(ShreddedKeys.NAMED, ShreddedIndex.namedRules(jdk));
    archive.files.put(ShreddedKeys.PACKAGES, archive.manifest());
    archive.writeSigned(jar, key);
  }

  /** A class goes by its name, since its package tells its module. A descriptor is no class. */
  private static String pathOf(String module, String file) {
    String folder = "META-INF/genet/modules/" + module + "/";
    if (file.equals(JdkModule.DESCRIPTOR)) {
      return folder + "module-info";
    }
    return file.endsWith(".class") ? file : folder + file;
  }

  private static void addResource(Archive archive, ClassPath classPath, String path) {
    if (path.chars().anyMatch(c -> c == '\n' || c == '\r')) {
      throw new BadInputException(
          path.replaceAll("\\R", "?"),
          "has a line break in its name, which no JAR manifest can hold. Rename it.");
    }
    // Code may ask for the folder itself.
    for (int slash = path.indexOf('/'); slash > 0; slash = path.indexOf('/', slash + 1)) {
      archive.files.put(path.substring(0, slash + 1), new byte[0]);
    }
    List<Container> holders = Objects.requireNonNull(classPath.resources().get(path));
    if (path.startsWith(ServiceFiles.FOLDER) && holders.size() > 1) {
      archive.files.put(
          path,
          (String.join("\n", ServiceFiles.providers(classPath, path)) + "\n").getBytes(UTF_8));
      return;
    }
    for (int i = 0; i < holders.size(); i++) {
      archive.files.put(
          i == 0 ? path : ShreddedKeys.laterCopy(path, i + 1), holders.get(i).read(path));
    }
  }
}
