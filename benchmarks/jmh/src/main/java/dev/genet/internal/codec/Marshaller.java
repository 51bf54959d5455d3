package dev.genet.internal.codec;

import com.example.benchmark.Callee;
import com.example.benchmark.Order;
import dev.genet.internal.host.Build;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.jar.JarFile;

/**
 * Takes a call of {@link Callee#lines} through the codec in one thread, on the tables of a real
 * build. It is in the codec's package because nothing outside can leave the check out.
 */
public final class Marshaller implements Handles {
  private final Object receiver = new Callee();
  private final Profiles profiles;
  private final Types types;
  private final int method;
  private final Workspace workspace;

  /** It uses the host's codecs in both directions, since the enclave's need the enclave's JDK. */
  public Marshaller(String enclaveJar) throws IOException {
    Path folder = Objects.requireNonNull(Path.of(enclaveJar).getParent());
    String build = Files.readString(folder.resolve(Build.NAME_FILE)).strip();
    try (JarFile enclave = new JarFile(enclaveJar);
        JarFile host = new JarFile(folder.resolve("host.jar").toFile())) {
      HostCodecs codecs =
          new HostCodecs(read(host, Build.ENCLAVES + build + "/" + Build.CODECS), any -> true);
      Boundary boundary = Boundary.parse(read(enclave, Boundary.RESOURCE));
      profiles = Profiles.parse(read(enclave, Profiles.RESOURCE));
      types = new Types(boundary, Marshaller.class.getClassLoader(), codecs);
      workspace = new Workspace(new Message(boundary.byteLimit));
      method = boundary.methods.stream().map(entry -> entry.name).toList().indexOf("lines");
    }
  }

  public Object copy(Order order) {
    return Objects.requireNonNull(
        Graph.ofRequest(types, profiles, method, this, encode(order), 0).build()[1]);
  }

  public Object copyUnchecked(Order order) {
    return Objects.requireNonNull(Graph.unchecked(types, this, encode(order), 0).build()[1]);
  }

  @Override
  public long numberOf(Object entryObject) {
    return 1;
  }

  @Override
  public Object objectOf(long number, Class<?> entryClass) {
    return receiver;
  }

  private Message encode(Order order) {
    workspace.clear();
    new Encoder(types, this, workspace).encode(receiver, order);
    return workspace.message;
  }

  private static byte[] read(JarFile jar, String path) throws IOException {
    return jar.getInputStream(jar.getEntry(path)).readAllBytes();
  }
}
