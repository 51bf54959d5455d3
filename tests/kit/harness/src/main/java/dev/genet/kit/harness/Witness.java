package dev.genet.kit.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.Enclave;
import dev.genet.kit.Javac;
import dev.genet.kit.OwnClasses;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Proves that an enclave answered a host. Output cannot: without its proxies, or without a call of
 * one, the plain program runs and prints the same.
 */
public final class Witness {
  /** An agent, so that the program is unchanged. As the host ends, it writes the count. */
  private static final String AGENT =
      """
      import dev.genet.internal.host.EnclaveMXBean;
      import dev.genet.internal.host.Gate;
      import java.lang.ref.Reference;
      import java.lang.reflect.Field;
      import java.nio.file.*;
      import java.util.Map;
      public class WitnessAgent extends Thread {
        private static Path file;
        public static void premain(String path) {
          file = Paths.get(path);
          Runtime.getRuntime().addShutdownHook(new WitnessAgent());
        }
        WitnessAgent() { super("witness"); }
        public void run() {
          try {
            long answered = 0;
            for (Object ofLoader : ((Map<?, ?>) read(Gate.class, "GATES", null)).values()) {
              for (Object reference : ((Map<?, ?>) ofLoader).values()) {
                Object gate = ((Reference<?>) reference).get();
                Object linkage = gate == null ? null : read(Gate.class, "linkage", gate);
                if (linkage != null) {
                  EnclaveMXBean counts = (EnclaveMXBean) read(linkage.getClass(), "statistics", linkage);
                  answered += counts.getCalls() - counts.getFailures();
                }
              }
            }
            Files.write(file, Long.toString(answered).getBytes());
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        }
        private static Object read(Class<?> owner, String name, Object holder) throws Exception {
          Field field = owner.getDeclaredField(name);
          field.setAccessible(true);
          return field.get(holder);
        }
      }
      """;

  private static final Path JAR = pack();

  private Witness() {}

  /** Runs a {@code java} command, which must succeed with an enclave's answer to some call. */
  public static Outcome run(ProcessBuilder host) {
    try {
      Path count = Files.createTempFile(JAR.getParent(), "count", null);
      host.command().add(1, "-javaagent:" + JAR + "=" + count);
      Outcome outcome = Outcome.of(host);
      outcome.succeeded();
      assertThat(Files.readString(count))
          .as("the calls that an enclave answered, in %s", outcome)
          .matches("[1-9]\\d*");
      return outcome;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path pack() {
    try {
      Path folder = Scratch.folder("witness");
      Path classes =
          Javac.compileInto(
              folder.resolve("classes"),
              List.of("--release", "8", "-cp", OwnClasses.locationOf(Enclave.class).toString()),
              AGENT);
      return Jars.pack(classes, folder.resolve("witness.jar"), "Premain-Class: WitnessAgent");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
