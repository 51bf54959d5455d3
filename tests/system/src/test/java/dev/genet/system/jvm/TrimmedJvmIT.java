package dev.genet.system.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.partitioner.sign.DigestList;
import dev.genet.internal.partitioner.sign.SigningKeys;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Enclaves on the trimmed JVM. */
@Slow
class TrimmedJvmIT {
  private static final String PROGRAM =
      """
      import java.lang.management.*;
      import java.util.*;
      import java.util.zip.*;
      public class Main {
        public static void main(String[] arguments) {
          System.out.println(arguments.length == 0 ? new Vault().work() : new Vault().manage());
        }
      }
      class Vault {
        static final ThreadMXBean UNUSED = ManagementFactory.getThreadMXBean();
        String work() {
          Map<Integer, byte[]> kept = new TreeMap<>();
          Random random = new Random(1);
          for (int i = 0; i < 400_000; i++) kept.put(random.nextInt(20_000), ("value " + i).repeat(40).getBytes());
          Deflater deflater = new Deflater();
          deflater.setInput(kept.get(7));
          deflater.finish();
          CRC32 sum = new CRC32();
          kept.values().forEach(sum::update);
          return sum.getValue() + " " + deflater.deflate(new byte[999]) + " " + StrictMath.cbrt(5);
        }
        String manage() {
          try { return "threads " + UNUSED.getThreadCount(); }
          catch (UnsupportedOperationException e) { return System.getProperty("java.vm.info") + "; " + e.getMessage(); }
        }
      }
      """;

  @TempDir static Path folder;
  static Path home;
  static App app;

  @BeforeAll
  static void partition() throws IOException {
    home = Prerequisites.requireTrimmedJvm("TrimmedJvmIT");
    app =
        App.compile(folder, PROGRAM)
            .partition(
                "Vault", "<Jvm heap='32MB' new='1MB' middle='4 mb' threshold='40%'>Trimmed</Jvm>");
  }

  private static Outcome verify(Path output, Path jdk) {
    return Outcome.ofGenet(List.of("verify", output.toString(), "--jdk", jdk.toString()));
  }

  @Test
  void givesThePlainResult() throws IOException {
    app.same();
    assertThat(app.output.resolve("runtime/lib/server/libjvm.so"))
        .hasSameBinaryContentAs(home.resolve("lib/server/libjvm.so"));
    assertThat(Files.readAllLines(app.output.resolve("runtime/genet/jvm-options.txt")))
        .contains(
            "-XX:+UseThreeGenGC",
            "-Xmn1048576",
            "-XX:ThreeGenMiddleSize=4194304",
            "-XX:ThreeGenPromotionThreshold=40");
    assertThat(app.report().jvm()).startsWith("trimmed, compiler c2");
  }

  @Test
  void sharesClassDataAndExplainsTheLackOfManagement() {
    assertThat(app.partitioned("manage").succeeded()).contains("sharing; ", "<Jvm>stock</Jvm>");
  }

  @Test
  void everyPlatformBeanCanBeMade(@TempDir Path own) throws IOException {
    App beans =
        App.compile(
            own,
            """
            import java.lang.management.*;
            public class Main {
              public static void main(String[] arguments) { System.out.println(new Vault().beans()); }
            }
            class Vault {
              String beans() {
                RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
                long lag = System.currentTimeMillis() - runtime.getStartTime() - runtime.getUptime();
                return ManagementFactory.getPlatformMBeanServer().isRegistered(runtime.getObjectName())
                    + " " + (runtime.getUptime() > 0) + " " + (Math.abs(lag) < 600_000);
              }
            }
            """);
    assertThat(beans.partition("Vault", "<Jvm>trimmed</Jvm>").same().strip())
        .isEqualTo("true true true");
  }

  @Test
  void anAuditorComparesItWithTheirOwnBuild() {
    assertThat(verify(app.output, home).succeeded())
        .contains("The class-data archive is what that JDK makes");
    assertThat(verify(app.output, app.javaHome).err())
        .contains("libjvm.so is not the JDK's", "genet jvm");
  }

  @Test
  void onlyWholeFunctionsAreErased() throws IOException {
    Path copy = folder.resolve("forged");
    FileUtils.copyDirectory(app.output.toFile(), copy.toFile());
    Path library = copy.resolve("runtime/lib/libnet.so");
    String code = Files.readString(library, ISO_8859_1);
    assertThat(code.chars().filter(one -> one == 0xcc).count())
        .isGreaterThan(Runtime.version().feature() == 17 ? 20_000 : 10_000);

    int erased = code.indexOf("\u00cc".repeat(64)) + 32;
    Files.writeString(
        library, code.substring(0, erased) + "\u00c3" + code.substring(erased + 1), ISO_8859_1);
    Files.delete(copy.resolve(DigestList.LIST));
    Files.delete(copy.resolve(DigestList.SIGNATURE));
    DigestList.write(copy, SigningKeys.choose(null, null, null, Optional::empty));
    assertThat(verify(copy, home).err()).contains("runtime/lib/libnet.so is not the JDK's.");
  }

  @Test
  void theCollectorCompilesWithoutAWarning() throws IOException {
    assertThat(Files.readAllLines(home.resolveSibling("build.log"), ISO_8859_1))
        .anyMatch(line -> line.contains("libjvm.so"))
        .noneMatch(line -> line.matches(".*(threeGen|absentManagement).*warning.*"));
  }
}
