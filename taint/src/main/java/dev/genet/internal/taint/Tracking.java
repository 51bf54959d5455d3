package dev.genet.internal.taint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.config.Jvm;
import dev.genet.internal.model.config.TaintRules;
import dev.genet.internal.tracker.weave.Rules;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/** The taint stage: it gives the shredder the tracker to keep, and then weaves what is kept. */
public final class Tracking {
  /**
   * HotSpot's replacements for some calls would drop labels, and a call site need not show them.
   * The other options, here and below, let it compile and inline woven code, which is several times
   * larger.
   */
  private static final List<String> OF_C2 =
      List.of(
          "-XX:-OptimizeStringConcat",
          "-XX:-EliminateAutoBox",
          "-XX:MaxInlineSize=140",
          "-XX:FreqInlineSize=1300",
          "-XX:InlineSmallCode=5000",
          "-XX:MaxInlineLevel=20");

  private static final List<String> OF_ANY_JVM =
      List.of(
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:DisableIntrinsic=_copyOf,_copyOfRange,_equalsB,_equalsC,_getCharStringU,_putCharStringU,_getCharsStringU,_toBytesStringU",
          "-XX:-DontCompileHugeMethods",
          "-Xss4m",
          "-Djava.lang.invoke.MethodHandle.COMPILE_THRESHOLD=0");

  private static final int LONGEST_CONSTANT = 65_535;
  private static final List<String> CALLED_BY_GENERATED =
      List.of(
          "java/lang/Object",
          "java/lang/String",
          "java/lang/System",
          "java/lang/ref/Reference",
          "java/lang/reflect/Array",
          "jdk/internal/misc/Unsafe");

  private final Program program;
  private final TaintRules rules;
  private final JdkFlows flows = new JdkFlows();
  private final TrackerCode tracker;
  private final Sources sources;
  private final Summaries summaries;
  private final List<MethodInfo> natives;

  /** {@code shredded} holds the application's classes, and those that the build generated. */
  public Tracking(Program plain, Configuration configuration, ClassesInMemory shredded)
      throws IOException {
    rules = configuration.taint();
    tracker = new TrackerCode(plain.runtime());
    program = plain.withRuntime(tracker);
    sources = new Sources(rules);
    summaries = new Summaries(flows, new StepNotation(tracker));
    Program linked = program.linkedWith(shredded);
    natives =
        methodsOf(linked, shredded.byName().keySet().stream())
            .filter(method -> method.has(Opcodes.ACC_NATIVE))
            .toList();
    Stream<MethodInfo> everywhere =
        methodsOf(linked, CALLED_BY_GENERATED.stream())
            .filter(method -> flows.says("everywhere", method));
    tracker.configure(
        Map.of(
            "width", sources.width,
            "implicit", rules.mode() == TaintRules.Mode.IMPLICIT ? 1 : 0,
            "shieldLabel", Sources.SHIELD,
            "sources", sources.names(),
            "secretFields",
                constant(
                    sources.fieldTable(),
                    "secret fields. Name fewer in <Secret>, such as those that lead to the others."),
            "entryClasses",
                constant(
                    configuration.entryClasses().stream()
                        .map(ClassInfo::toString)
                        .collect(Collectors.joining("\n", "\n", "\n")),
                    "entry classes. Name fewer."),
            "summaries",
                constant(
                    tableOf(Stream.concat(everywhere, natives.stream())),
                    "native methods. Leave out the library that has them.")));
  }

  /** The program whose runtime has the tracker. */
  public Program program() {
    return program;
  }

  /** {@code linked} is the program as the enclave's JVM will see it. */
  public ProgramWeaver weaver(Program linked) {
    Set<String> overrides =
        natives.stream()
            .filter(MethodInfo::isVirtual)
            .map(MethodInfo::signature)
            .collect(Collectors.toSet());
    return new ProgramWeaver(
        linked,
        tracker,
        summaries,
        new ProgramRules(
            linked,
            flows,
            summaries,
            sources,
            rules.mode() == TaintRules.Mode.IMPLICIT,
            overrides));
  }

  private String tableOf(Stream<MethodInfo> methods) {
    return methods
        .filter(method -> summaries.textOf(method) != null)
        .map(
            method ->
                Rules.keyOf(method.owner().name(), method.name(), method.descriptor())
                    + "\t"
                    + summaries.textOf(method))
        .collect(Collectors.joining("\n"));
  }

  private static Stream<MethodInfo> methodsOf(Program program, Stream<String> classes) {
    return classes.flatMap(name -> program.get(name).methods().stream());
  }

  private static String constant(String text, String ofWhat) {
    if (text.getBytes(UTF_8).length > LONGEST_CONSTANT) {
      throw new BadInputException(
          "<Taint>",
          "The tracker's table has room for 64 KB of names, and there are too many " + ofWhat);
    }
    return text;
  }

  public static List<String> jvmOptions(Jvm jvm) {
    return jvm.hasC2() ? Stream.concat(OF_ANY_JVM.stream(), OF_C2.stream()).toList() : OF_ANY_JVM;
  }
}
