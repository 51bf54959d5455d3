package dev.genet.internal.partitioner;

import dev.genet.internal.model.Diagnostic;
import dev.genet.internal.partitioner.report.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;

/**
 * What a build made.
 *
 * @param summary what a front end prints at the end
 * @param warnings those of the report, and those of what was written after it
 * @param inputs the JARs, folders and libraries that it looked for, also those that others named
 * @param files the digest of each file of the output folder, by its path there
 */
public record Result(
    List<String> summary,
    List<Diagnostic> warnings,
    List<Path> inputs,
    SortedMap<String, String> files) {
  static List<String> summaryOf(Report report) {
    Report.Size total = report.total();
    List<String> lines = new ArrayList<>();
    report.defaultUses().forEach((kind, users) -> lines.add(DefaultsNote.on(kind, users)));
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
