package dev.genet.internal.partitioner.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.host.Gate;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.sign.SigningKey;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.jar.Attributes;

/** Packs host.jar. */
public final class HostJar {
  private static final int NAME_LENGTH = 16;

  private HostJar() {}

  public static void write(
      Path jar,
      Program program,
      Configuration configuration,
      SortedMap<String, byte[]> proxies,
      Boundary boundary,
      SigningKey key)
      throws IOException {
    Archive archive = new Archive();
    archive.addRuntime(
        program.runtime(), "dev/genet/internal/enclave/", "dev/genet/internal/base/");
    proxies.keySet().forEach(name -> addPackageIfClosed(archive, program, program.get(name)));
    proxies.forEach((name, bytes) -> archive.addClass(name, bytes, program.get(name).container()));

    proxies.keySet().forEach(archive::addFoldersOf);

    byte[] table = boundary.toBytes();
    String name = Bytes.sha256(table).substring(0, NAME_LENGTH);
    archive.files.put(Gate.ENCLAVES + name + "/" + Gate.BOUNDARY, table);
    archive.files.put(Gate.ENCLAVES + name + "/" + Gate.SIGNER, key.certificate());
    archive.files.put(
        Gate.ENCLAVES + name + "/" + Gate.HEAP,
        Long.toString(configuration.jvm().heapBytes()).getBytes(UTF_8));
    configuration
        .entryClasses()
        .forEach(entry -> archive.files.put(Gate.ENTRIES + entry, name.getBytes(UTF_8)));
    archive.write(jar);
  }

  /** The JVM lets no sealed or signed package be split between JARs, so all of it comes along. */
  private static void addPackageIfClosed(Archive archive, Program program, ClassInfo replaced) {
    Container origin = replaced.container();
    String folder = replaced.packageName().isEmpty() ? "" : replaced.packageName() + "/";
    boolean closed =
        "true".equalsIgnoreCase(Archive.packageAttribute(origin, folder, Attributes.Name.SEALED))
            || (!origin.isFolder()
                && origin.files().stream()
                    .anyMatch(file -> file.matches("(?i)META-INF/[^/]*\\.SF")));
    if (closed) {
      program
          .classNames()
          .filter(
              name ->
                  name.startsWith(folder)
                      && name.indexOf('/', folder.length()) < 0
                      && program.containerOf(name) == origin)
          .forEach(name -> archive.addClass(name, origin.read(name + ".class"), origin));
    }
  }
}
