package dev.genet.internal.partitioner.plan;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.PlatformClasses;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.CallbackRules;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Capabilities;
import dev.genet.internal.model.plan.HostSide;
import dev.genet.internal.model.plan.KeptCode;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Rules;
import dev.genet.internal.model.plan.TaintPolicy;
import dev.genet.internal.partitioner.check.CallbackCheck;
import dev.genet.internal.partitioner.check.FlowCheck;
import dev.genet.internal.partitioner.check.FrameworkCheck;
import dev.genet.internal.partitioner.check.HiddenMemberCheck;
import dev.genet.internal.partitioner.check.HostUseCheck;
import dev.genet.internal.partitioner.check.RuleCheck;
import dev.genet.internal.partitioner.check.SurroundingsCheck;
import dev.genet.internal.partitioner.check.VersionCheck;
import dev.genet.internal.partitioner.check.WholeJarCheck;
import dev.genet.internal.partitioner.infer.InferencePlugin;
import dev.genet.internal.partitioner.infer.NativeCodePlugin;
import dev.genet.internal.partitioner.infer.SelfCheckPlugin;
import dev.genet.internal.partitioner.metadata.MetadataPlugin;
import dev.genet.internal.partitioner.reach.Extension;
import dev.genet.internal.partitioner.reach.Hint;
import dev.genet.internal.partitioner.reach.MissingRules;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.partitioner.reach.Reachability;
import dev.genet.internal.partitioner.sharing.SharingCheck;
import dev.genet.internal.partitioner.trace.Lookup;
import dev.genet.internal.proxy.HostPlanner;
import dev.genet.internal.typecheck.Crossability;
import dev.genet.internal.typecheck.Schemas;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Makes a {@link Plan}. It writes nothing, and reads only what genet.xml and the program name. */
public final class Planner {
  private final Program program;
  private final Configuration configuration;
  private final Crossability crossability;
  private final Diagnostics diagnostics;

  private Planner(Program program, Configuration configuration, Diagnostics diagnostics) {
    this.program = program;
    this.configuration = configuration;
    this.diagnostics = diagnostics;
    crossability = new Crossability(program, configuration);
  }

  /**
   * The plan's warnings include those that {@code diagnostics} has already.
   *
   * @throws BadInputException with every error that the checks found
   */
  public static Plan plan(
      Program program, Configuration configuration, Cache cache, Diagnostics diagnostics) {
    return new Planner(program, configuration, diagnostics).plan(cache, new Diagnostics());
  }

  /** After a refused service it goes on as if that were mended, to report all else as well. */
  private Plan plan(Cache cache, Diagnostics ofServices) {
    Reachability analysis =
        Reachability.ofHost(program, configuration, crossability, cache, diagnostics);
    List<ClassInfo> services =
        analysis.checkServices(ofServices).stream().filter(CallbackRules::canBeStubbed).toList();
    return services.isEmpty()
        ? checked(analysis.partition(hintsFor(configuration, diagnostics)), ofServices)
        : new Planner(program, configuration.withCallbacks(services), diagnostics)
            .plan(cache, ofServices);
  }

  /** Does a plan's share that needs no application, for a thread that has time to spare. */
  public static PlatformClasses prepared(PlatformClasses platform) {
    Crossability.jdkValuesIn(platform);
    return platform;
  }

  /**
   * The rules that a traced run shows to be missing, the lookups that the enclave would make, and
   * the plan that the rules would give.
   */
  public record Mended(List<String> rules, List<Lookup> ofEnclave, Plan plan) {}

  /** The boundary is not checked, since a trace is also for a program that is refused so far. */
  public static Mended mend(
      Program program, Configuration configuration, List<Lookup> lookups, Diagnostics diagnostics) {
    MissingRules.Mended mended =
        MissingRules.of(
            program, configuration, hintsFor(configuration, diagnostics), lookups, diagnostics);
    HostSide host =
        HostPlanner.plan(
            program,
            configuration,
            mended.partition().closed(),
            mended.partition().hostIsLarge(),
            new Diagnostics());
    return new Mended(
        mended.rules(),
        mended.ofEnclave(),
        new Planner(program, configuration, diagnostics)
            .assemble(mended.partition(), host, mended.partition().enclave().byNames(), Set.of()));
  }

  private static List<Hint> hintsFor(Configuration configuration, Diagnostics diagnostics) {
    return List.of(
        (solver, lookups) -> new MetadataPlugin(solver, lookups, configuration, diagnostics),
        (solver, lookups) -> new InferencePlugin(solver, lookups, configuration),
        (solver, lookups) -> new NativeCodePlugin(solver, configuration),
        (solver, lookups) -> new SelfCheckPlugin(solver, configuration));
  }

  private Plan checked(Partition partition, Diagnostics ofServices) {
    diagnostics.addErrorsOf(ofServices);
    VersionCheck.run(program.jdk().target(), partition.enclave(), diagnostics);
    WholeJarCheck.run(configuration, partition.enclave(), diagnostics);
    // A slice is frozen, so another thread can sort it while this one checks.
    CompletableFuture<KeptCode> kept = CompletableFuture.supplyAsync(partition.enclave()::byNames);
    HostUseCheck.run(program, configuration, crossability, partition, diagnostics);
    configuration
        .entryClasses()
        .forEach(new HiddenMemberCheck(program, configuration, partition, diagnostics)::check);
    for (Extension extension : Extension.installed()) {
      extension.check(program, configuration, crossability, partition, diagnostics);
    }
    HostSide host =
        HostPlanner.plan(
            program, configuration, partition.closed(), partition.hostIsLarge(), diagnostics);
    CallbackCheck.run(program, configuration, crossability, partition, diagnostics);
    FlowCheck.run(program, configuration, partition, diagnostics);
    RuleCheck.run(program, configuration, partition, diagnostics);
    FrameworkCheck.run(program, configuration, partition, diagnostics);
    Set<ClassInfo> linked =
        SharingCheck.run(program, configuration, crossability, partition, diagnostics);
    SurroundingsCheck.run(program.classPath(), configuration, partition.enclave(), diagnostics);
    diagnostics.failIfAnyError();
    return assemble(partition, host, kept.join(), linked);
  }

  private Plan assemble(Partition partition, HostSide host, KeptCode kept, Set<ClassInfo> linked) {
    return new Plan(
        Rules.of(configuration, program.classPath()),
        Capabilities.of(configuration),
        TaintPolicy.of(configuration.taint()),
        LogCalls.in(partition.enclave(), configuration),
        Schemas.of(
            configuration,
            crossability,
            partition.entryMethods(),
            EntryEffects.of(program, configuration, partition),
            partition.stubs().byNames(),
            partition.stubs().facts().flows().leavingKinds(),
            partition.stubs().portMethods(),
            partition.inbound(),
            partition.outbound(),
            partition.nameable(),
            partition.platformValues(),
            partition.copying().linking(linked)),
        partition.profiles(),
        host,
        kept,
        PlatformNeeds.of(configuration, partition),
        diagnostics.warnings());
  }
}
