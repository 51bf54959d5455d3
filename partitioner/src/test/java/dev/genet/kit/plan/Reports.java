package dev.genet.kit.plan;

import dev.genet.internal.model.Revision;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.partitioner.link.JdkAccount;
import dev.genet.internal.partitioner.report.JdkChapter;
import dev.genet.internal.partitioner.report.Provenance;
import dev.genet.internal.partitioner.report.Report;
import dev.genet.internal.partitioner.report.ReportFiles;
import dev.genet.internal.partitioner.report.Reporter;
import dev.genet.kit.Project;
import dev.genet.kit.program.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reports on a plan without linking a JDK. */
public final class Reports {
  public static final Symbol ABS = new Symbol("java/lang/Math", "abs", "(I)I");
  public static final Symbol STRICT = new Symbol("java/lang/StrictMath", "<clinit>", "()V");

  /** Of this JDK, the application asks for {@code abs} and for another class's initializer. */
  public static final JdkChapter JDK =
      new JdkChapter(
          List.of(
              entry(Symbol.ofClass(ABS.owner()), Cause.DECLARES_MEMBER, 2),
              entry(new Symbol(ABS.owner(), "<clinit>", "()V"), Cause.INITIALIZED, 2),
              entry(ABS, Cause.APPLICATION, -1),
              entry(STRICT, Cause.APPLICATION, -1)),
          Map.of(ABS.owner(), "max min"),
          List.of(new Report.Resource("java/lang/table", "jvm root", null)),
          List.of("SHA-256"),
          Map.of("java.base", List.of(new Report.Size("java.lang", 1, 1, 90, 2))));

  private static final Report.Housing SGX =
      new Report.Housing(
          "1.9", new Report.Sgx("aa", "bb", true), 1, 2, List.of("/data"), List.of("sealing"));

  private Reports() {}

  public static Reporter.Account of(Plan plan, Project project, Map<Symbol, List<Edge>> demands) {
    return Reporter.of(
        plan,
        Programs.of(project),
        Cache.NONE,
        new Reporter.Linked(
            JDK, demands, List.of(), List.of("libc.so.6"), List.of(), plan.warnings()),
        new Report.Signer("CN=Test", "00", true),
        SGX);
  }

  /** Writes report.json, report.html and provenance.json. */
  public static Report write(
      Path folder, Plan plan, Project project, Map<Symbol, List<Edge>> demands) throws IOException {
    Reporter.Account account = of(plan, project, demands);
    ReportFiles.write(
        folder,
        account,
        Provenance.of(plan, Programs.of(project), Cache.NONE, Map.of(), Revision.UNKNOWN, SGX));
    return account.report();
  }

  private static JdkAccount.Entry entry(Symbol item, Cause cause, int by) {
    return new JdkAccount.Entry(
        item,
        true,
        item.isMethod(),
        item.isMethod(),
        false,
        List.of(new JdkAccount.Use(cause, by)));
  }
}
