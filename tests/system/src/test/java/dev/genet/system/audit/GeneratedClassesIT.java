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
import java.nio.file.StandardOpenOption;
import java.util.Collections;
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
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** {@code genet verify} holds generated classes to the boundary table, whoever signed them. */
class GeneratedClassesIT {
  private static final String PIPELINE = "genet/generated/java/util/stream/Stream";
  private static final String SOURCE =
      """
      public class Main {
        public static void main(String[] a) {
          Vault.ask(new Books(), new Desk());
          Vault.Friend.use();
          Vault.pass(new java.io.ByteArrayInputStream(new byte[1]), java.util.stream.Stream.of("a")).count();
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
      interface Ledger { double rate(boolean z, byte b, char c, short s, float f, long l, Note note); boolean open(); }
      class Books implements Ledger {
        public double rate(boolean z, byte b, char c, short s, float f, long l, Note note) { return f + l; }
        public boolean open() { return true; }
        public boolean equals(Object other) { return true; }
      }
      class Desk { static final Object LOCK = new Object(); String name() { synchronized (LOCK) { return "desk"; } } }
      class Vault {
        static void ask(Ledger ledger, Desk desk) {
          if (ledger.open() && ledger.equals(desk.name())) ledger.rate(true, (byte) 1, 'c', (short) 2, 3, 4, null);
        }
        static java.util.stream.Stream<String> pass(java.io.InputStream in, java.util.stream.Stream<String> texts) {
          try { return texts.skip(in.read()); } catch (java.io.IOException e) { return null; }
        }
        private Vault() {}
        private static long hidden(boolean z) { return 1; }
        private float own(char c) { return c; }
        static class Friend { static void use() { new Vault().own((char) hidden(true)); } }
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
  void eachChangeToGeneratedCodeIsReported(@TempDir Path folder) throws IOException {
    ReleaseKey key = ReleaseKey.in(folder);
    App app =
        App.compile(folder.resolve("app"), SOURCE)
            .configure(
                "Vault", "<Callback>Ledger</Callback>", "<Callback>Desk</Callback>", App.UNTRACKED);
    app.tryPartition(key.options()).succeeded();
    assertThat(app.same()).isEqualTo("line0\n");

    List<String> against =
        List.of("verify", app.output.toString(), "--against", app.classes.toString());
    assertThat(Outcome.ofGenet(against).succeeded())
        .contains("generated: Ledger$GenetStub", "generated: Desk#<clinit>()");
    assertThat(
            Outcome.ofGenet(List.of("why", app.output.toString(), "Vault#genet$access$own"))
                .succeeded())
        .contains("EntryMethods#call");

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
      edit(jar, "Ledger$GenetStub", stub -> drop(methodOf(stub, "open"), Opcodes.IAND));
      edit(jar, "Desk$GenetStub", stub -> addReturning(stub, "leak"));
      edit(
          jar,
          "genet/generated/java/io/InputStream$GenetFlow",
          stub -> stub.interfaces.add("java/io/Closeable"));
      edit(
          jar,
          "genet/generated/Flows",
          flows -> drop(methodOf(flows, "adapt"), Opcodes.INSTANCEOF));
      edit(
          jar,
          PIPELINE + "Facade",
          facade -> {
            drop(methodOf(facade, "skip"), Opcodes.INVOKEINTERFACE);
            addReturning(facade, "leak");
          });
      edit(jar, "genet/generated/EntryMethods", invoker -> swapCases(methodOf(invoker, "group0")));
      edit(
          jar,
          "Vault",
          entry -> {
            drop(methodOf(entry, "genet$access$own"), Opcodes.INVOKESPECIAL);
            addReturning(entry, "genet$access$more");
          });
      edit(
          jar,
          "Note",
          user ->
              addReturning(user, "peek")
                  .instructions
                  .insert(
                      new FieldInsnNode(Opcodes.GETSTATIC, "Desk", "LOCK", "Ljava/lang/Object;")));
      edit(
          jar,
          "Desk",
          type ->
              type.fields.add(
                  new FieldNode(
                      Opcodes.ACC_STATIC | Opcodes.ACC_FINAL,
                      "LOCK",
                      "Ljava/lang/Object;",
                      null,
                      null)));
    }
    try (FileSystem jar = FileSystems.newFileSystem(app.output.resolve("host.jar"));
        Stream<Path> files = Files.walk(jar.getPath(""))) {
      for (Path file : files.toList()) {
        String name = file.toString();
        if (name.endsWith("/profiles.bin")) {
          Files.write(file, new byte[1], StandardOpenOption.APPEND);
        } else if (name.startsWith("genet/generated/CallbacksOf")) {
          edit(jar, name.replace(".class", ""), invoker -> swapCases(methodOf(invoker, "group0")));
        }
      }
      edit(jar, PIPELINE + "Proxy", proxy -> drop(methodOf(proxy, "advance"), Opcodes.IAND));
      edit(jar, PIPELINE + "Facade", facade -> facade.name = "genet/generated/OtherFacade");
    }
    key.signJarAgain(app.output);
    key.signFolderAgain(app.output);

    Outcome refused = Outcome.ofGenet(against);
    assertThat(refused.status()).isEqualTo(1);
    String reading = "(byte[], int, dev.genet.internal.codec.Node, java.lang.Object, boolean[])";
    String differs = " is not what the boundary table calls for.";
    String uncalled = " is not called for by the boundary table.";
    String pipeline = PIPELINE.replace('/', '.');
    String switching = "#group0(int, long[], java.lang.Object[])";
    assertThat(refused.err().replaceAll("CallbacksOf\\w+", "CallbacksOf").lines())
        .containsExactly(
            "failed: Declined$GenetCodec#kept" + differs,
            "failed: Order$GenetCodec#read" + reading + differs,
            "failed: Price$GenetCodec#<clinit>()" + differs,
            "failed: Rush$GenetCodec" + differs,
            "failed: Spare$GenetCodec is missing, though the boundary table calls for it.",
            "failed: Wide$GenetCodec#read3" + reading + differs,
            "failed: Desk$GenetStub#leak()" + differs,
            "failed: Ledger$GenetStub#open()" + differs,
            "failed: genet.generated.java.io.InputStream$GenetFlow" + differs,
            "failed: genet.generated.Flows#adapt(java.lang.Object)" + differs,
            "failed: " + pipeline + "Facade#skip(long)" + differs,
            "failed: " + pipeline + "Facade#leak()" + differs,
            "failed: genet.generated.EntryMethods" + switching + differs,
            "failed: Vault#genet$access$own(Vault, char)" + differs,
            "failed: Vault#genet$access$more()" + uncalled,
            "failed: Vault$GenetCodec" + uncalled,
            "failed: host.jar has another profiles.bin than enclave.jar.",
            "failed: In host.jar, genet.generated.CallbacksOf" + switching + differs,
            "failed: In host.jar, " + pipeline + "Proxy#advance()" + differs,
            "failed: In host.jar, "
                + pipeline
                + "Facade is missing, though the boundary table calls for it.",
            "failed: In host.jar, genet.generated.OtherFacade" + uncalled,
            "failed: Desk#<clinit>() differs from the original.",
            "failed: Note#peek() is not declared so in the original.");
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

  private static void drop(MethodNode method, int opcode) {
    Stream.of(method.instructions.toArray())
        .filter(one -> one.getOpcode() == opcode)
        .forEach(one -> method.instructions.set(one, new InsnNode(Opcodes.POP)));
  }

  /** A number would then run another method than the one whose input was checked. */
  private static void swapCases(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof TableSwitchInsnNode select) {
        Collections.swap(select.labels, 0, 1);
      }
    }
  }

  private static MethodNode addReturning(ClassNode type, String name) {
    MethodNode added = new MethodNode(Opcodes.ACC_STATIC, name, "()V", null, null);
    added.instructions.add(new InsnNode(Opcodes.RETURN));
    type.methods.add(added);
    return added;
  }

  private static MethodNode methodOf(ClassNode type, String name) {
    return type.methods.stream().filter(one -> one.name.equals(name)).findFirst().orElseThrow();
  }

  private static void change(FileSystem jar, String crossing, Consumer<ClassNode> change)
      throws IOException {
    edit(jar, crossing + "$GenetCodec", change);
  }

  private static void edit(FileSystem jar, String name, Consumer<ClassNode> change)
      throws IOException {
    Path file = jar.getPath(name + ".class");
    ClassNode type = new ClassNode();
    new ClassReader(Files.readAllBytes(file)).accept(type, 0);
    change.accept(type);
    ClassWriter out = new ClassWriter(0);
    type.accept(out);
    Files.delete(file);
    Files.write(jar.getPath(type.name + ".class"), out.toByteArray());
  }
}
