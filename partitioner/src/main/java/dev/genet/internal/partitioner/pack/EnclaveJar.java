package dev.genet.internal.partitioner.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.ServiceFiles;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.KeptCode;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.partitioner.link.JdkLayer;
import dev.genet.internal.partitioner.shred.ShreddedIndex;
import dev.genet.internal.partitioner.sign.SigningKey;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.LogRules;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.ShreddedKeys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import org.apache.commons.lang3.ArrayUtils;

/** enclave.jar. Once it is made, writing it reads nothing of the program. */
public final class EnclaveJar {
  private final Archive archive = new Archive();

  public EnclaveJar(
      Program program,
      Plan plan,
      SortedMap<String, byte[]> classes,
      SortedMap<String, byte[]> generated,
      JdkLayer jdk,
      Boundary boundary,
      Profiles profiles) {
    KeptCode kept = plan.enclave();
    classes.forEach((name, bytes) -> archive.addClass(name, bytes, program.get(name).container()));
    generated.forEach((name, bytes) -> archive.files.put(name + ".class", bytes));
    kept.resources().keySet().forEach(path -> addResource(archive, program.classPath(), path));
    WholeJars.of(kept, program).addListTo(archive);
    archive.files.put(Boundary.RESOURCE, boundary.toBytes());
    archive.files.put(Profiles.RESOURCE, profiles.toBytes());
    archive.files.put(LogRules.RESOURCE, plan.logging().toTable().toBytes());
    archive.files.put(
        ShreddedKeys.RESOURCE, ShreddedIndex.of(program, plan, jdk.removed(), jdk.resources()));
    archive.files.putAll(jdk.files());
    archive.files.merge(
        ShreddedKeys.NAMED, ShreddedIndex.namedRules(plan.rules().excluded()), ArrayUtils::addAll);
    archive.files.put(ShreddedKeys.PACKAGES, archive.manifest());
  }

  public void write(Path jar, PackedLibrary library, SigningKey key) throws IOException {
    archive.writeSigned(jar, library, key);
  }

  private static void addResource(Archive archive, ClassPath classPath, String path) {
    if (path.chars().anyMatch(c -> c == '\n' || c == '\r')) {
      throw new BadInputException(
          path.replaceAll("\\R", "?"),
          "has a line break in its name, which no JAR manifest can hold. Rename it. [GEN403]");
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
