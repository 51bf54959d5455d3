package dev.genet.internal.partitioner.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a report as JSON for programs and as a page for people, and the build's provenance. */
public final class ReportFiles {
  private ReportFiles() {}

  public static void write(Path folder, Report report, Provenance provenance) throws IOException {
    Gson gson = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();
    // getBytes replaces a lone surrogate in a name, where writeString would fail.
    Files.write(folder.resolve("report.json"), (gson.toJson(report) + "\n").getBytes(UTF_8));
    Files.write(folder.resolve(Provenance.FILE), (gson.toJson(provenance) + "\n").getBytes(UTF_8));
    Files.write(folder.resolve("report.html"), ReportPage.of(report).getBytes(UTF_8));
  }
}
