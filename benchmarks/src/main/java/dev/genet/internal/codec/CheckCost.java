package dev.genet.internal.codec;

import com.example.benchmark.Callee;
import com.example.benchmark.Order;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Profiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.jar.JarFile;
import java.util.stream.IntStream;

/**
 * Times decoding with and without the profile's check, on the tables of a real build. It is in the
 * codec's package because nothing outside can leave the check out.
 */
public final class CheckCost {
  private static final int WARM_UP_ROUNDS = 40;
  private static final int ROUNDS = 101;
  private static final int BYTES_PER_TURN = 1 << 20;

  /** Stands for the table of handles, with one entry object. */
  private static final class Receiver implements Handles {
    final Object object;

    Receiver(Object object) {
      this.object = object;
    }

    @Override
    public long numberOf(Object entryObject) {
      return 1;
    }

    @Override
    public Object objectOf(long number, Class<?> entryClass) {
      return object;
    }
  }

  private final Boundary boundary;
  private final Profiles profiles;
  private final Types types;
  private final Receiver receiver = new Receiver(new Callee());

  private CheckCost(JarFile enclave) throws IOException {
    boundary = Boundary.parse(read(enclave, Boundary.RESOURCE));
    profiles = Profiles.parse(read(enclave, Profiles.RESOURCE));
    types = new Types(boundary, CheckCost.class.getClassLoader());
  }

  /** Takes the path of the benchmarks' enclave.jar. */
  public static void main(String[] arguments) throws IOException {
    try (JarFile enclave = new JarFile(arguments[0])) {
      CheckCost cost = new CheckCost(enclave);
      System.out.println("Decoding with the profile's check, as a ratio to decoding without:");
      cost.print("an order of 3 lines", "lines", Order.of(3));
      cost.print("an order of 100 lines", "lines", Order.of(100));
      cost.print(
          "a list of 100 strings",
          "size",
          new ArrayList<>(IntStream.range(0, 100).mapToObj(i -> "word " + i).toList()));
    }
  }

  private void print(String title, String methodName, Object argument) {
    int method = boundary.methods.stream().map(entry -> entry.name).toList().indexOf(methodName);
    Message message = new Message(boundary.byteLimit);
    new Encoder(types, receiver, message).encode(receiver.object, argument);
    double[] ratios = new double[ROUNDS];
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      double without = nanos(message, () -> Graph.unchecked(types, receiver, message, 0));
      double with =
          nanos(message, () -> Graph.ofRequest(types, profiles, method, receiver, message, 0));
      ratios[Math.max(0, round)] = with / without;
    }
    Arrays.sort(ratios);
    System.out.printf("%-34s %8.2f%n", title, ratios[ROUNDS / 2]);
  }

  private static double nanos(Message message, Supplier<Graph> firstPass) {
    long start = System.nanoTime();
    for (int bytes = 0; bytes < BYTES_PER_TURN; bytes += message.size()) {
      Objects.requireNonNull(firstPass.get().build()[1]);
    }
    return (double) (System.nanoTime() - start);
  }

  private static byte[] read(JarFile jar, String path) throws IOException {
    return jar.getInputStream(jar.getEntry(path)).readAllBytes();
  }
}
