package dev.genet.kit.loopback;

import dev.genet.internal.jvm.FolderDigests;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.partitioner.Generated;
import dev.genet.internal.partitioner.jdk.SortedHashes;
import dev.genet.internal.partitioner.pack.HostJar;
import dev.genet.internal.partitioner.shred.ShreddedIndex;
import dev.genet.internal.partitioner.sign.DigestList;
import dev.genet.internal.partitioner.sign.SigningKey;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Initializers;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.ShreddedKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** An output folder with the real host.jar, but with neither a JDK nor native code. */
final class LoopbackFolder {
  private static final SigningKey KEY = TestKeys.of("EC");

  private LoopbackFolder() {}

  static void write(Path folder, Plan plan, Program program) throws IOException {
    Generated code = Generated.from(plan, program);
    writeEnclaveJar(folder.resolve("enclave.jar"), plan, program, code);
    Path launcher = Files.createDirectories(folder.resolve("runtime/genet"));
    Files.writeString(launcher.resolve("jail.txt"), "\nbackend process\n");
    Files.createFile(launcher.resolve("launcher"));
    Files.createFile(launcher.resolve("libgenet.so"));
    FolderDigests digests = new FolderDigests(folder);
    HostJar.write(folder, digests.ofEnclave(), plan, program, code.ofHost(), KEY);
    DigestList.write(folder, digests, KEY);
  }

  private static void writeEnclaveJar(Path jar, Plan plan, Program program, Generated code)
      throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    code.ofEnclave().forEach((name, bytes) -> files.put(name + ".class", Rebinder.rebind(bytes)));
    for (String path : plan.enclave().resources().keySet()) {
      files.put(path, program.classPath().resources().get(path).get(0).read(path));
    }
    files.put(Boundary.RESOURCE, code.boundary().toBytes());
    files.put(Profiles.RESOURCE, code.profiles().toBytes());
    files.put(
        ShreddedKeys.RESOURCE,
        ShreddedIndex.of(program, plan, SortedHashes.of(LongStream.empty()), List.of()));
    List.of(ShreddedKeys.NAMED, ShreddedKeys.PACKAGES, Initializers.OF_JDK)
        .forEach(path -> files.put(path, new byte[0]));
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        out.putNextEntry(new ZipEntry(file.getKey()));
        out.write(file.getValue());
      }
    }
  }
}
