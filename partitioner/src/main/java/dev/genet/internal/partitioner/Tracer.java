package dev.genet.internal.partitioner;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.ClassPathSyntax;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Application;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.config.ConfigurationFile;
import dev.genet.internal.partitioner.demand.EnclaveApplication;
import dev.genet.internal.partitioner.jdk.JdkSurvey;
import dev.genet.internal.partitioner.link.JdkLinker;
import dev.genet.internal.partitioner.pack.OutputFolder;
import dev.genet.internal.partitioner.plan.Planner;
import dev.genet.internal.partitioner.shred.ShreddedIndex;
import dev.genet.internal.partitioner.shred.Shredder;
import dev.genet.internal.partitioner.trace.TracedRun;
import dev.genet.internal.wire.IncludePatterns;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the plain program, and works out the rules that its configuration lacks. */
public final class Tracer {
  private Tracer() {}

  /** {@code status} is the command's. */
  public record Advice(int status, int lookups, List<String> rules) {}

  /** Without a {@code classPath}, it is that of the traced JVMs. */
  public static Advice run(
      Path file, @Nullable String classPath, Path jdkHome, List<String> command, Writer output)
      throws IOException, InterruptedException {
    try (JdkImage jdk = new JdkImage(jdkHome)) {
      Diagnostics diagnostics = new Diagnostics();
      ConfigurationFile rules = ConfigurationFile.read(file, diagnostics);
      diagnostics.failIfAnyError();
      TracedRun run = TracedRun.of(command, rules.possibleEntryNames(), output);
      if (run.lookups().isEmpty()) {
        return new Advice(run.status(), 0, List.of());
      }
      List<Path> paths = ClassPathSyntax.parse(classPath == null ? run.classPath() : classPath);
      try (Container runtime = ClassPath.openRuntime();
          ClassPath opened =
              ClassPath.open(paths, jdk.target(), OutputFolder::isGenets, diagnostics)) {
        Application application =
            Application.of(rules, new Program(opened, jdk, runtime), diagnostics);
        Program program = application.program();
        Configuration configuration = application.configuration();
        Planner.Mended mended = Planner.mend(program, configuration, run.lookups(), diagnostics);
        diagnostics.failIfAnyError();
        JdkSurvey survey = JdkSurvey.of(jdk, runtime);
        EnclaveApplication enclave =
            new EnclaveApplication(
                mended.plan(), program, Shredder.shred(mended.plan(), program), survey);
        List<String> ofJdk =
            new JdkLinker(jdk, runtime, survey, enclave.demand(), Cache.NONE)
                .missingRules(mended.ofEnclave().stream().flatMap(enclave::partInJdk).toList());
        Set<Long> patterns =
            ShreddedIndex.patternKeys(program, mended.plan()).boxed().collect(Collectors.toSet());
        Set<String> missing =
            new TreeSet<>(IncludePatterns.condense(mended.rules(), patterns::contains));
        missing.addAll(ofJdk);
        return new Advice(run.status(), run.lookups().size(), List.copyOf(missing));
      }
    }
  }
}
