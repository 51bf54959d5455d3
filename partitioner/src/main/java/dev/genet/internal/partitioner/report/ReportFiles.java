package dev.genet.internal.partitioner.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a report as JSON for programs and as a page for people, and the build's provenance. */
public final class ReportFiles {
  private ReportFiles() {}

  public static void write(Path folder, Reporter.Account account, Provenance provenance)
      throws IOException {
    write(folder.resolve("report.json"), ReportJson.indented(account.report()));
    write(folder.resolve(Provenance.FILE), ReportJson.indented(provenance));
    write(folder.resolve("report.html"), ReportPage.of(account, provenance));
  }

  /** getBytes replaces a lone surrogate in a name, where writeString would fail. */
  private static void write(Path file, String text) throws IOException {
    Files.write(file, text.getBytes(UTF_8));
  }
}
