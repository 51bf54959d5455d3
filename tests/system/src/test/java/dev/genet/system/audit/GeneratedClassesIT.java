package dev.genet.system.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** {@code genet verify} holds generated classes to the boundary table, whoever signed them. */
class GeneratedClassesIT {
  private static final String SOURCE =
      """
      public class Main {
        public static void main(String[] a) {
          try {
            Vault.take(new Order(), new Wide(), new Lines(), new Spare());
          } catch (Declined e) {
            System.out.println(e.getMessage() + e.code);
          }
        }
      }
      enum Rush { NO, YES }
      record Price(long cents, String currency) {}
      class Note { transient String text = "note"; }
      class Order extends Note { private final Price price = new Price(1, "EUR"); Rush rush = Rush.NO; boolean paid; }
      class Wide { %s }
      class Spare { int value; }
      class Lines extends java.util.ArrayList<String> { { add("line"); } }
      class Declined extends Exception { int code; Declined(String why) { super(why); } }
      class Vault {
        static void take(Order order, Wide wide, Lines lines, Spare spare) throws Declined {
          throw new Declined(lines.get(0));
        }
      }
      """
          .formatted(
              IntStream.range(0, 260)
                  .mapToObj(i -> (i % 2 == 0 ? "short " : "int[] ") + "f".repeat(80) + i + ";")
                  .collect(Collectors.joining()));

  @Slow
  @Test
  void eachChangeToACodecIsReported(@TempDir Path folder) throws IOException {
    ReleaseKey key = ReleaseKey.in(folder);
    App app = App.compile(folder.resolve("app"), SOURCE).configure("Vault");
    app.tryPartition(key.options()).succeeded();
    assertThat(app.same()).isEqualTo("line0\n");
    List<String> verify = List.of("verify", app.output.toString());
    Outcome.ofGenet(verify).succeeded();

    try (FileSystem jar = FileSystems.newFileSystem(app.output.resolve("enclave.jar"))) {
      change(jar, "Order", GeneratedClassesIT::dropCast);
      change(jar, "Price", GeneratedClassesIT::misnameField);
      change(jar, "Wide", codec -> codec.methods.remove(methodOf(codec, "read3")));
      change(jar, "Rush", codec -> codec.interfaces.add("java/io/Serializable"));
      change(
          jar,
          "Declined",
          codec -> codec.fields.add(new FieldNode(Opcodes.ACC_STATIC, "kept", "J", null, null)));
      change(jar, "Spare", codec -> codec.name = "Vault$GenetCodec");
    }
    key.signJarAgain(app.output);
    key.signFolderAgain(app.output);

    Outcome refused = Outcome.ofGenet(verify);
    assertThat(refused.status()).isEqualTo(1);
    String reading = "(byte[], int, dev.genet.internal.codec.Node, java.lang.Object, boolean[])";
    String differs = " is not what the boundary table calls for.";
    assertThat(refused.err().lines())
        .containsExactly(
            "failed: Declined$GenetCodec#kept" + differs,
            "failed: Order$GenetCodec#read" + reading + differs,
            "failed: Price$GenetCodec#<clinit>()" + differs,
            "failed: Rush$GenetCodec" + differs,
            "failed: Spare$GenetCodec is missing, though the boundary table calls for it.",
            "failed: Wide$GenetCodec#read3" + reading + differs,
            "failed: Vault$GenetCodec is not called for by the boundary table.");
    assertThat(Outcome.ofGenet(List.of("inspect", app.output.toString())).succeeded())
        .contains("RawAccess#putReference", "Order$GenetCodec#read")
        .doesNotContain("Lines$GenetCodec");
  }

  /** A field could then hold an object of any class. */
  private static void dropCast(ClassNode codec) {
    MethodNode read = methodOf(codec, "read");
    AbstractInsnNode cast =
        Stream.of(read.instructions.toArray())
            .filter(one -> one instanceof MethodInsnNode call && call.name.equals("cast"))
            .findFirst()
            .orElseThrow();
    read.instructions.insert(cast, new InsnNode(Opcodes.POP));
    read.instructions.set(cast, new InsnNode(Opcodes.SWAP));
  }

  private static void misnameField(ClassNode codec) {
    for (AbstractInsnNode instruction : methodOf(codec, "<clinit>").instructions) {
      if (instruction instanceof LdcInsnNode load && load.cst instanceof String text) {
        load.cst = text.replace("cents", "currency");
      }
    }
  }

  private static MethodNode methodOf(ClassNode type, String name) {
    return type.methods.stream().filter(one -> one.name.equals(name)).findFirst().orElseThrow();
  }

  private static void change(FileSystem jar, String crossing, Consumer<ClassNode> edit)
      throws IOException {
    Path file = jar.getPath(crossing + "$GenetCodec.class");
    ClassNode codec = new ClassNode();
    new ClassReader(Files.readAllBytes(file)).accept(codec, 0);
    edit.accept(codec);
    ClassWriter out = new ClassWriter(0);
    codec.accept(out);
    Files.delete(file);
    Files.write(jar.getPath(codec.name + ".class"), out.toByteArray());
  }
}
