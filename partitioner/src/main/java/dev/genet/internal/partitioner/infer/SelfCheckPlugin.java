package dev.genet.internal.partitioner.infer;

import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.Instructions;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.Guesses;
import dev.genet.internal.partitioner.reach.Plugin;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Keeps all of a library that checks its own bytes, as a FIPS module must. It is recognized by a
 * class that, with its nested ones, finds where its code lies, reads that as a JAR or as class
 * files, and feeds a digest.
 */
public final class SelfCheckPlugin implements Plugin {
  private enum Step {
    LOCATES(
        "getCodeSource|get(System)?Resource(AsStream)?",
        "java/security/ProtectionDomain|java/lang/Class(Loader)?"),
    READS_CODE(
        "getCodeSource|<init>|getJarFile|entries",
        "java/security/ProtectionDomain|java/util/(jar/Jar|zip/Zip)(File|InputStream)|java/net/JarURLConnection"),
    DIGESTS(
        "update|digest|doFinal|getCertificates|getCodeSigners|getMessageDigest",
        ".*(Digest(InputStream)?|Mac|CRC32C?|Signature|/JarEntry)");

    private final Pattern methods;
    private final Pattern owners;

    Step(String methods, String owners) {
      this.methods = Pattern.compile(methods);
      this.owners = Pattern.compile(owners);
    }

    boolean isTakenBy(MethodInsnNode call) {
      return methods.matcher(call.name).matches() && owners.matcher(call.owner).matches();
    }
  }

  private final Solver solver;
  private final Configuration configuration;
  private final Guesses keeper;
  private final Map<MethodInfo, Set<Step>> steps = new HashMap<>();

  public SelfCheckPlugin(Solver solver, Configuration configuration) {
    this.solver = solver;
    this.configuration = configuration;
    keeper = new Guesses(solver, configuration);
  }

  @Override
  public void onSettled() {
    List<MethodInfo> ofLibraries =
        solver.reached().stream()
            .filter(
                method ->
                    !configuration.isApplication(method.owner())
                        && !keeper.isOfFramework(method.owner()))
            .toList();
    Set<String> locating =
        ofLibraries.stream()
            .filter(method -> stepsOf(method).contains(Step.LOCATES))
            .map(SelfCheckPlugin::outermostClassOf)
            .collect(Collectors.toSet());
    ofLibraries.stream()
        .filter(method -> locating.contains(outermostClassOf(method)) && digestsCode(method))
        .forEach(this::keepJarOf);
  }

  /** Itself, or through the methods of its class that it calls. */
  private boolean digestsCode(MethodInfo method) {
    Set<Step> taken = EnumSet.copyOf(stepsOf(method));
    method.calls().stream()
        .flatMap(call -> Stream.ofNullable(solver.program.methodOf(call)))
        .filter(callee -> outermostClassOf(callee).equals(outermostClassOf(method)))
        .forEach(callee -> taken.addAll(stepsOf(callee)));
    return taken.contains(Step.READS_CODE) && taken.contains(Step.DIGESTS);
  }

  private static String outermostClassOf(MethodInfo method) {
    String name = method.owner().name();
    return name.contains("$") ? name.substring(0, name.indexOf('$')) : name;
  }

  private Set<Step> stepsOf(MethodInfo method) {
    return steps.computeIfAbsent(method, SelfCheckPlugin::stepsIn);
  }

  private static Set<Step> stepsIn(MethodInfo method) {
    Set<Step> steps = EnumSet.noneOf(Step.class);
    Stream.of(Step.values())
        .filter(step -> method.calls().stream().anyMatch(step::isTakenBy))
        .forEach(steps::add);
    if (steps.contains(Step.LOCATES)
        && Instructions.textsIn(method.instructions(AbstractInsnNode.class))
            .anyMatch(text -> text.endsWith(".class"))) {
      steps.add(Step.READS_CODE);
    }
    return steps;
  }

  /** Its classes get no guards, so reflection could run any of their code unnoticed. */
  private void keepJarOf(MethodInfo checker) {
    Container jar = checker.owner().container();
    Reason reason = new Reason(Cause.CHECKS_ITS_OWN_JAR, checker);
    keeper.classesOf(jar).forEach(type -> keeper.use(type, reason));
    jar.files().forEach(path -> keeper.resource(path, reason));
  }
}
