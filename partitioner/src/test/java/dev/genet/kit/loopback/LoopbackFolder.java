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
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** An output folder with the real host.jar, but with neither a JDK nor native code. */
final class LoopbackFolder {
  private static final SigningKey KEY = newKey();

  private LoopbackFolder() {}

  static void write(Path folder, Plan plan, Program program) throws IOException {
    Generated code = Generated.from(plan, program);
    writeEnclaveJar(folder.resolve("enclave.jar"), plan, program, code);
    Path launcher = Files.createDirectories(folder.resolve("runtime/genet"));
    Files.writeString(launcher.resolve("jail.txt"), "\nbackend process\n");
    Files.createFile(launcher.resolve("launcher"));
    Files.createFile(launcher.resolve("libgenet.so"));
    FolderDigests digests = new FolderDigests(folder);
    HostJar.write(folder, digests.ofEnclave(), plan, program, code.proxies(), code.boundary(), KEY);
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
        ShreddedIndex.of(program, plan.enclave(), SortedHashes.of(LongStream.empty()), List.of()));
    List.of(ShreddedKeys.NAMED, ShreddedKeys.PACKAGES, Initializers.OF_JDK)
        .forEach(path -> files.put(path, new byte[0]));
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        out.putNextEntry(new ZipEntry(file.getKey()));
        out.write(file.getValue());
      }
    }
  }

  private static SigningKey newKey() {
    try {
      KeyPair pair = KeyPairGenerator.getInstance("EC").generateKeyPair();
      X500Name name = new X500Name("CN=Loopback");
      Date any = Date.from(Instant.EPOCH);
      return new SigningKey(
          pair.getPrivate(),
          List.of(
              new JcaX509CertificateConverter()
                  .getCertificate(
                      new JcaX509v3CertificateBuilder(
                              name, BigInteger.ONE, any, any, name, pair.getPublic())
                          .build(
                              new JcaContentSignerBuilder("SHA256withECDSA")
                                  .build(pair.getPrivate())))),
          true);
    } catch (GeneralSecurityException | OperatorCreationException e) {
      throw new AssertionError(e);
    }
  }
}
