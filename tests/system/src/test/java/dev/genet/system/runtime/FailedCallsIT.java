package dev.genet.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.faults.Faults;
import dev.genet.Enclave;
import dev.genet.internal.wire.Initializers;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Whatever fails a call, the enclave and its state live on, and other calls get their answers. */
@Slow
class FailedCallsIT {
  @TempDir static Path folder;
  static App app;
  static final Map<String, ClassNode> runtime = new TreeMap<>();

  @BeforeAll
  static void partition() throws IOException {
    app =
        App.of(folder, com.example.faults.Main.class, Enclave.class)
            .partition(
                "Ledger",
                "<Jvm heap='48m' threads='2'/>",
                "<Callback>java.util.function.Consumer</Callback>");
    try (JarFile jar = new JarFile(app.output.resolve("host.jar").toFile())) {
      for (JarEntry entry : jar.stream().toList()) {
        if (entry.getName().matches("dev/genet/internal/.*\\.class")) {
          ClassNode type = new ClassNode();
          new ClassReader(jar.getInputStream(entry)).accept(type, 0);
          runtime.put(type.name, type);
          writeWithFaults(type, folder.resolve("faulty").resolve(entry.getName()));
        }
      }
    }
  }

  /**
   * Any call of a method may overflow the stack, and any constructor's stands for an allocation.
   */
  private static void writeWithFaults(ClassNode type, Path file) throws IOException {
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction.getOpcode() >= Opcodes.INVOKEVIRTUAL
            && instruction.getOpcode() <= Opcodes.INVOKEDYNAMIC) {
          method.instructions.insertBefore(
              instruction,
              new MethodInsnNode(
                  Opcodes.INVOKESTATIC, Type.getInternalName(Faults.class), "step", "()V"));
        }
      }
    }
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    Files.createDirectories(file.getParent());
    Files.write(file, writer.toByteArray());
  }

  private static List<String> linesOf(Outcome outcome) {
    List<String> lines = outcome.succeeded().lines().toList();
    assertThat(outcome.err()).isEmpty();
    assertThat(lines).last().isEqualTo("secret of all");
    return lines.subList(0, lines.size() - 1);
  }

  private static List<String> run(String scenario) {
    return linesOf(app.partitioned(scenario));
  }

  private static List<String> runWithFaults(String scenario) {
    Path first = Path.of(folder.resolve("faulty") + ":" + app.output.resolve("host.jar"));
    return linesOf(Outcome.of(app.java(first, scenario)));
  }

  @Test
  void errorAtAnyStepCostsOnlyThatCall() {
    assertThat(runWithFaults("everyStep"))
        .containsExactly("the thread's note: mine", "entry objects: 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"everyStepInACrowd", "everyStepOfEndingThreads"})
  void errorAtAnyStepHoldsUpNoOtherThread(String scenario) {
    assertThat(runWithFaults(scenario)).isEmpty();
  }

  @Test
  void exhaustedStackOnEitherSideCrossesNoReplies() {
    assertThat(run("deepStack")).isEmpty();
    assertThat(run("deepStackInside")).containsExactly("7");
  }

  @Test
  void firstCallsFitASmallStack() {
    assertThat(run("smallStack")).isEmpty();
  }

  @Test
  void codecThatIsFirstUsedOnAnExhaustedStackStillWorks() {
    assertThat(run("deepFirstUse")).containsExactly("[2030-01-02]");
  }

  /** One that failed in a caller's thread would fail for good. */
  @Test
  void everyStaticInitializerOfACodecRunsAhead() {
    assertThat(
            runtime.values().stream()
                .filter(type -> type.methods.stream().anyMatch(m -> m.name.equals("<clinit>")))
                .map(type -> type.name.replace('/', '.'))
                .filter(name -> name.contains(".codec.") && !name.endsWith(".Types")))
        .isNotEmpty()
        .isSubsetOf(Initializers.ofHost())
        .isSubsetOf(Initializers.ofEnclave(false));
    // From 21 on, javac needs no such table for a switch in the file of its enum.
    Predicate<String> mustExist = name -> Runtime.version().feature() < 21 || !name.endsWith("$1");
    assertThat(Initializers.ofHost())
        .filteredOn(mustExist)
        .allMatch(name -> runtime.containsKey(name.replace('.', '/')));
    assertThat(Initializers.ofEnclave(true))
        .filteredOn(mustExist)
        .allSatisfy(name -> Class.forName(name, false, getClass().getClassLoader()));
  }

  @Test
  void noStaticInitializerOfTheEnclavesRuntimeOrItsJdkRunsInACall() throws IOException {
    Path logging = folder.resolve("logging");
    FileUtils.copyDirectory(app.output.toFile(), logging.toFile());
    JvmOptionsFile.replace(
        logging, "-XX:+SuppressFatalErrorMessage", "-Xlog:class+init:stderr:uptime");
    Outcome outcome = Outcome.of(app.java(logging.resolve("host.jar"), "firstCalls"));
    // Gramine has one console for both streams.
    String log = outcome.succeeded() + outcome.err();
    List<String> initialized =
        Pattern.compile("Initializing '([^']+)' ")
            .matcher(log)
            .results()
            .map(match -> match.group(1))
            .dropWhile(name -> !name.equals("com/example/faults/Ledger"))
            .skip(1)
            .takeWhile(name -> !name.equals("java/lang/Shutdown"))
            .toList();
    // The JDK makes a lambda form anew if that fails, and Genet a codec.
    assertThat(initialized)
        .isNotEmpty()
        .filteredOn(name -> !name.contains("/LambdaForm$") && !name.contains("$GenetCodec"))
        .isEmpty();
  }

  @Test
  void firstCallsThatMeetAFullHeapSpoilNoLaterOne() {
    assertThat(run("firstCallsInACrowdedHeap")).isEmpty();
  }

  @Test
  void errorInCodeThatACodecRunsCostsOnlyThatCall() {
    assertThat(run("errorInACodec"))
        .singleElement()
        .asString()
        .contains("InputRejectedException", "threw java.lang.AssertionError: a copy");
  }

  @Test
  void streamThatThrowsFailsTheCallThatPrinted() {
    assertThat(run("brokenStream"))
        .containsExactly(
            "java.lang.IllegalStateException: closed", "java.lang.IllegalStateException: closed 1");
  }

  @Test
  void entryObjectsThatNeverGetAProxyAreFreed() {
    assertThat(run("unusedHandles"))
        .containsExactly(
            "java.lang.IllegalStateException: no",
            "class dev.genet.OutputBlockedException",
            "entry objects: 1");
  }

  @Test
  void allocationThatIsTooLargeIsThrownToTheCaller() {
    assertThat(run("hugeArray"))
        .satisfiesExactly(
            line -> assertThat(line).contains("Requested array size exceeds VM limit 1"),
            line -> assertThat(line).contains("Java heap space 1"))
        .allSatisfy(
            line ->
                assertThat(line).startsWith("java.lang.OutOfMemoryError").contains("<Jvm heap"));
  }

  @Test
  void heapThatIsFullForAMomentEndsNothing() {
    assertThat(run("fullHeap")).hasSize(3).containsOnly("class java.lang.OutOfMemoryError");
  }

  @Test
  void inputThatDoesNotFitTheHeapIsRefused() {
    List<String> lines = run("largeInputs");
    assertThat(lines).first().isEqualTo("counted");
    assertThat(lines).last().asString().contains("InputRejectedException");
    assertThat(lines)
        .filteredOn(line -> !line.equals("counted"))
        .allSatisfy(line -> assertThat(line).contains("memory for", "<Jvm heap"));
  }
}
