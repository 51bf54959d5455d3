package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Plan;
import dev.genet.kit.Project;
import dev.genet.kit.program.Programs;
import java.util.List;
import java.util.Map;

/** Reports on a plan without linking a JDK. */
final class Reports {
  /** Of this JDK, the application asks for {@code abs} and for another class's initializer. */
  static final JdkChapter JDK = smallJdk();

  private Reports() {}

  static Report of(Plan plan, Project project, Map<String, Why> demands) {
    return Reporter.of(
        plan,
        Programs.of(project),
        Cache.NONE,
        new Reporter.Linked(
            JDK, demands, List.of(), List.of("libc.so.6"), List.of(), plan.warnings()),
        new Report.Signer("CN=Test", "00", true),
        new Report.Housing(
            "1.9", new Report.Sgx("aa", "bb", true), 1, 2, List.of("/data"), List.of("sealing")));
  }

  private static JdkChapter smallJdk() {
    String abs = "java.lang.Math#abs(int)";
    Sizes sizes = new Sizes();
    sizes.count("java.base", Map.of("java/lang/Math", 90), Map.of("java/lang/Math", 2));
    return JdkChapter.of(
        new ReasonForest<>(
            List.of(
                new ReasonForest.Node<>(abs, Cause.APPLICATION.toString(), null, true),
                new ReasonForest.Node<>(
                    "java.lang.Math#<clinit>()", Cause.INITIALIZED.toString(), abs, true),
                new ReasonForest.Node<>(
                    "java.lang.Math", Cause.DECLARES_MEMBER.toString(), abs, false),
                new ReasonForest.Node<>(
                    "java.lang.StrictMath#<clinit>()", Cause.APPLICATION.toString(), null, true))),
        List.of(new Report.Resource("java/lang/table", "jvm root", null)),
        List.of("SHA-256"),
        sizes);
  }
}
