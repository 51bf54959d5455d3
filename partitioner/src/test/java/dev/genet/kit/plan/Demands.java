package dev.genet.kit.plan;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Application;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.partitioner.Generated;
import dev.genet.internal.partitioner.demand.EnclaveApplication;
import dev.genet.internal.partitioner.jdk.JdkSurvey;
import dev.genet.internal.partitioner.plan.Planner;
import dev.genet.kit.Project;
import dev.genet.kit.program.Programs;
import java.util.stream.Stream;

/** From source text to what it asks of the JDK, in memory. */
public final class Demands {
  public static final JdkSurvey SURVEY = JdkSurvey.of(Programs.JDK, Programs.RUNTIME);

  private Demands() {}

  /** Rules are as {@link Project#xml} takes them. */
  public static EnclaveApplication of(Project project, String... rules) {
    Diagnostics diagnostics = new Diagnostics();
    Application application =
        Application.read(project.configure(rules), Programs.of(project), diagnostics);
    Program program = application.program();
    Plan plan = Planner.plan(program, application.configuration(), Cache.NONE, diagnostics);
    return new EnclaveApplication(plan, program, Generated.from(plan, program).ofEnclave(), SURVEY);
  }

  /** Of a program whose entry class {@code Vault} has these members, and {@code int run(int)}. */
  public static EnclaveApplication ofVault(String members, String... moreRules) {
    return of(
        Project.of(
            "public class Main { public static void main(String[] a) { new Vault().run(1); } }",
            "import java.util.*; public class Vault { " + members + " }"),
        Stream.concat(Stream.of("Vault"), Stream.of(moreRules)).toArray(String[]::new));
  }
}
