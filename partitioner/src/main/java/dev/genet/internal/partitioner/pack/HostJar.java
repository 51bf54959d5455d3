package dev.genet.internal.partitioner.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.codec.EnclaveCodecs;
import dev.genet.internal.codec.FieldOffsets;
import dev.genet.internal.codec.KeptWhen;
import dev.genet.internal.host.Build;
import dev.genet.internal.host.Gate;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Capabilities;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.partitioner.sign.SigningKey;
import dev.genet.internal.proxy.BuildName;
import dev.genet.internal.proxy.InvokerWriter;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Bytes;
import dev.genet.internal.wire.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.interfaces.RSAPublicKey;
import java.util.SortedMap;
import java.util.jar.Attributes;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;

/** Packs host.jar, and ties it to the enclave beside it. */
public final class HostJar {
  private static final int NAME_LENGTH = 32;

  /** What the build has generated for the host. Class files go by internal name. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Contents(
      SortedMap<String, byte[]> proxies,
      SortedMap<String, byte[]> invokers,
      byte[] codecs,
      Boundary boundary,
      Profiles profiles) {}

  private HostJar() {}

  /** {@code enclave} has the digest of each file of the enclave. */
  public static void write(
      Path folder,
      SortedMap<String, String> enclave,
      Plan plan,
      Program program,
      Contents contents,
      SigningKey key)
      throws IOException {
    SortedMap<String, byte[]> proxies = contents.proxies();
    Boundary boundary = contents.boundary();
    Capabilities capabilities = plan.capabilities();
    StringBuilder files = new StringBuilder();
    enclave.forEach((file, digest) -> files.append(digest).append(file).append('\n'));
    String build = Bytes.sha256(files.toString().getBytes(UTF_8)).substring(0, NAME_LENGTH);
    Files.writeString(folder.resolve(Build.NAME_FILE), build + '\n');

    Archive archive = new Archive();
    archive.addRuntime(
        program.runtime(),
        "dev/genet/internal/enclave/",
        "dev/genet/internal/base/",
        Type.getInternalName(EnclaveCodecs.class),
        Type.getInternalName(FieldOffsets.class),
        Type.getInternalName(KeptWhen.class));
    proxies.keySet().forEach(name -> addPackageIfClosed(archive, program, program.get(name)));
    contents
        .invokers()
        .forEach(
            (name, bytes) -> {
              InvokerWriter.neighbourOf(name)
                  .map(program::get)
                  .ifPresent(type -> addNeighbour(archive, program, type, name, bytes));
              archive.files.put(name + ".class", bytes);
            });
    proxies.forEach((name, bytes) -> archive.addClass(name, bytes, program.get(name).container()));

    proxies.keySet().forEach(archive::addFoldersOf);

    for (String entry : plan.boundary().entryClasses()) {
      archive.files.computeIfPresent(
          entry + ".class", (file, proxy) -> BuildName.writtenInto(proxy, build));
      archive.files.put(Gate.ENTRIES + entry.replace('/', '.'), build.getBytes(UTF_8));
    }
    String resources = Build.ENCLAVES + build + "/";
    archive.files.put(resources + Build.CLASSES, classesIn(archive).getBytes(UTF_8));
    archive.files.put(resources + Build.BOUNDARY, boundary.toBytes());
    if (!boundary.callbacks.stubs.isEmpty()) {
      archive.files.put(resources + Build.PROFILES, contents.profiles().toBytes());
    }
    if (plan.host().generalizesExceptions()) {
      archive.files.put(resources + Build.GENERALIZES, new byte[0]);
    }
    archive.files.put(
        resources + Build.LIBRARY, Files.readAllBytes(folder.resolve(Build.LIBRARY_FILE)));
    archive.files.put(resources + Build.CODECS, contents.codecs());
    archive.files.put(resources + Build.SIGNER, key.certificate());
    if (key.chain().get(0).getPublicKey() instanceof RSAPublicKey rsa) {
      archive.files.put(
          resources + Build.RSA_KEY,
          (rsa.getModulus().toString(16) + " " + rsa.getPublicExponent().toString(16))
              .getBytes(UTF_8));
    }
    archive.files.put(
        resources + Build.HEAP, Long.toString(capabilities.jvm().heapBytes()).getBytes(UTF_8));
    archive.files.put(
        resources + Build.BACKEND, capabilities.confinement().backend().toString().getBytes(UTF_8));
    archive.write(folder.resolve("host.jar"));
  }

  private static void addNeighbour(
      Archive archive, Program program, ClassInfo type, String name, byte[] bytes) {
    addPackageIfClosed(archive, program, type);
    archive.addClass(name, bytes, type.container());
  }

  private static String classesIn(Archive archive) {
    return archive.files.keySet().stream()
        .filter(file -> file.endsWith(".class"))
        .map(file -> file.substring(0, file.lastIndexOf('.')).replace('/', '.'))
        .collect(Collectors.joining("\n"));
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
