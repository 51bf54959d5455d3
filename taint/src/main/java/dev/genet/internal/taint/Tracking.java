package dev.genet.internal.taint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.PlatformClasses;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Jvm;
import dev.genet.internal.model.config.TaintRules;
import dev.genet.internal.model.plan.TaintPolicy;
import dev.genet.internal.model.rules.NamePattern;
import dev.genet.internal.tracker.weave.Rules;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/**
 * The taint stage, for the application or for the JDK. Each is woven by itself: the application
 * needs only the JDK's declarations, and the JDK only a {@link TaintDemand}.
 */
public final class Tracking {
  private static final int LONGEST_CONSTANT = 65_535;
  private static final String SUMMARIES = "summaries";

  private final TrackerCode tracker;
  private final JdkFlows flows;
  private final Summaries summaries;

  /** {@code runtime} is Genet's, without the tracker. */
  public Tracking(JdkTarget target, Container runtime) {
    tracker = new TrackerCode(target, runtime);
    flows = new JdkFlows(target);
    summaries = new Summaries(target, flows, new StepNotation(tracker));
  }

  /** Genet's runtime with the tracker, which is not configured. */
  public Container runtime() {
    return tracker;
  }

  /** All that the JDK's flow rules name. */
  public Stream<NamePattern> namesInRules() {
    return flows.ofJdk.stream().map(JdkFlows.Flow::subject);
  }

  /** Those that only a native method satisfies. An update may put a wrapper in the place of one. */
  public Stream<NamePattern> nativesInRules() {
    return flows.ofJdk.stream()
        .filter(flow -> flow.verb().equals("native") && flow.subject().member() != null)
        .map(JdkFlows.Flow::subject);
  }

  /**
   * What weaving the JDK must know of an application.
   *
   * @param classes the program that was analysed
   * @param shredded the enclave's classes of the application, and those generated for it
   */
  public TaintDemand demandOf(
      TaintPolicy policy,
      List<String> entryClasses,
      Program classes,
      Collection<ClassInfo> shredded) {
    Sources sources = Sources.of(policy, classes);
    List<MethodInfo> natives =
        shredded.stream()
            .flatMap(type -> type.methods().stream())
            .filter(method -> method.has(Opcodes.ACC_NATIVE))
            .toList();
    SortedMap<String, String> settings = new TreeMap<>();
    settings.put("sources", sources.namesOf(policy.secrets()));
    settings.put(
        "secretFields",
        constant(
            sources.tableOf(policy.secrets()),
            "secret fields. Name fewer in <Secret>, such as those that lead to the others."));
    settings.put(
        "entryClasses",
        constant(
            entryClasses.stream()
                .map(name -> name.replace('/', '.'))
                .collect(Collectors.joining("\n", "\n", "\n")),
            "entry classes. Name fewer."));
    settings.put(SUMMARIES, tableOf(natives.stream()));
    return new TaintDemand(
        policy.mode() == TaintRules.Mode.IMPLICIT,
        sources.within(name -> classes.get(name).isPlatform()),
        natives.stream()
            .filter(MethodInfo::isVirtual)
            .map(MethodInfo::signature)
            .collect(Collectors.toCollection(TreeSet::new)),
        settings);
  }

  /** Genet's runtime with the tracker as the enclave gets it. */
  public Container runtimeFor(TaintDemand demand, PlatformClasses jdk) {
    Stream<MethodInfo> everywhere =
        flows
            .classesOf("everywhere")
            .flatMap(name -> Objects.requireNonNull(jdk.find(name)).methods().stream())
            .filter(method -> flows.says("everywhere", method));
    Map<String, Object> settings = new HashMap<>(demand.settings);
    settings.put("width", demand.sources.width());
    settings.put("implicit", demand.implicit ? 1 : 0);
    settings.put("shieldLabel", Sources.SHIELD);
    settings.put("hashShift", jdk.jdk().target().hashShift());
    settings.put("labelShift", jdk.jdk().target().labelShift());
    settings.put(
        SUMMARIES,
        constant(
            (tableOf(everywhere) + "\n" + demand.settings.get(SUMMARIES)).stripTrailing(),
            "native methods. Leave out the library that has them."));
    return tracker.configured(settings);
  }

  /** For the JDK and Genet's runtime, which {@code library} has. */
  public ProgramWeaver weaverOfLibrary(TaintDemand demand, Program library) {
    return weaver(demand, demand.sources, library);
  }

  /** {@code enclave} has the shredded classes, and at least the declarations of the others. */
  public ProgramWeaver weaverOfApplication(
      TaintDemand demand, TaintPolicy policy, Program classes, Program enclave) {
    return weaver(demand, Sources.of(policy, classes), enclave);
  }

  private ProgramWeaver weaver(TaintDemand demand, Sources sources, Program linked) {
    return new ProgramWeaver(
        linked,
        tracker,
        summaries,
        new ProgramRules(
            linked, flows, summaries, sources, demand.implicit, demand.nativeOverrides));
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

  private static String constant(String text, String ofWhat) {
    if (text.getBytes(UTF_8).length > LONGEST_CONSTANT) {
      throw new BadInputException(
          "<Taint>",
          "The tracker's table has room for 64 KB of names, and there are too many "
              + ofWhat
              + " [GEN214]");
    }
    return text;
  }

  public static List<String> jvmOptions(JdkTarget target, Jvm jvm) {
    return jvm.hasC2()
        ? Stream.concat(target.taintOptions().stream(), target.taintOptionsOfC2().stream()).toList()
        : target.taintOptions();
  }
}
