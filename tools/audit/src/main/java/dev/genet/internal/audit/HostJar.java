package dev.genet.internal.audit;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.bcel.classfile.ClassFormatException;
import org.apache.commons.io.FilenameUtils;

/** Checks that the host offers the enclave just what the enclave's own tables say. */
final class HostJar {
  private static final String TABLE = "META-INF/genet/enclaves/[^/]+/(boundary|profiles)\\.bin";

  private HostJar() {}

  static List<String> problemsOf(Enclave enclave) {
    if (enclave.boundary.queuesCallbacks()) {
      return List.of();
    }
    List<String> problems = new ArrayList<>();
    Map<String, ClassFile> generated = new TreeMap<>();
    TreeSet<String> missing = new TreeSet<>(List.of("boundary.bin"));
    if (!enclave.boundary.stubs().isEmpty()) {
      missing.add("profiles.bin");
    }
    try (ZipFile jar = new ZipFile(enclave.folder.resolve("host.jar").toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (name.matches(TABLE)) {
          String table = FilenameUtils.getName(name);
          missing.remove(table);
          if (!Sha256.of(jar.getInputStream(entry).readAllBytes())
              .equals(enclave.digestOfTable.get(table))) {
            problems.add("host.jar has another " + table + " than enclave.jar.");
          }
        } else if (name.endsWith(".class")
            && isGenerated(FilenameUtils.removeExtension(name).replace('/', '.'))) {
          generated.put(
              FilenameUtils.removeExtension(name).replace('/', '.'),
              ClassFile.parse(jar.getInputStream(entry).readAllBytes()));
        }
      }
    } catch (IOException | ClassFormatException e) {
      return List.of("host.jar cannot be read (" + e + ").");
    }
    missing.forEach(table -> problems.add("host.jar lacks " + table + "."));
    List<Blueprint> expected = new ArrayList<>(ExpectedInvoker.ofCallbacks(enclave, generated));
    expected.addAll(ExpectedFlows.ofHost(enclave, generated));
    new GeneratedClasses(generated, expected, any -> true, false)
        .problems()
        .forEach(problem -> problems.add("In host.jar, " + problem));
    return problems;
  }

  private static boolean isGenerated(String name) {
    return ExpectedInvoker.isOfCallbacks(name) || ExpectedFlows.isProxyOrFacade(name);
  }
}
