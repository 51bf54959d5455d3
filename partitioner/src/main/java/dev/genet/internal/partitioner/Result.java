package dev.genet.internal.partitioner;

import dev.genet.internal.model.Diagnostic;
import dev.genet.internal.partitioner.report.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * What a build made.
 *
 * @param inputs the JARs, folders and libraries that it read, also those that other inputs named
 * @param warnings those of the report, and those of what was written after it
 */
public record Result(Report report, List<Path> inputs, List<Diagnostic> warnings) {
  public Result(Report report, List<Path> inputs) {
    this(report, inputs, report.warnings());
  }

  /** What a front end prints at the end. */
  public List<String> summary() {
    Report.Size total = report.total();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Signed by "
            + report.signer().subject()
            + (report.signer().development()
                ? ", which vouches for nobody. Sign releases from a keystore."
                : "."));
    lines.add(report.protection().get(0));
    Report.Sgx sgx = report.housing().sgx();
    if (sgx != null) {
      lines.add("MRENCLAVE: " + sgx.mrenclave());
      lines.add(
          "MRSIGNER: " + sgx.mrsigner() + (sgx.developmentKey() ? " (a development key)" : ""));
    }
    Collections.addAll(
        lines,
        String.format(
            Locale.ROOT,
            "Classes: %,d before, %,d after",
            total.classesBefore(),
            total.classesAfter()),
        String.format(
            Locale.ROOT,
            "Methods: %,d before, %,d after",
            total.methodsBefore(),
            total.methodsAfter()),
        String.format(
            Locale.ROOT,
            "With the JDK and Genet's runtime, the enclave has %,d classes and %,d methods.",
            report.allTold().classesAfter(),
            report.allTold().methodsAfter()));
    return lines;
  }
}
