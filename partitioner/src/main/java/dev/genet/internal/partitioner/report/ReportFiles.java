package dev.genet.internal.partitioner.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.text.StringEscapeUtils;

/** Writes a report as JSON for programs and as one self-contained page for people. */
public final class ReportFiles {
  private static final int MOST_ROWS_OPEN = 40;
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta name="color-scheme" content="light dark">
      <title>Genet report</title>
      <style>
      body { font: 15px/1.5 system-ui, sans-serif; max-width: 75rem; margin: 2rem auto; padding: 0 1rem }
      summary { font-size: 1.15rem; font-weight: 600; cursor: pointer; margin-top: 1.2rem }
      table { border-collapse: collapse; width: 100%; font-size: 14px }
      th, td { text-align: left; vertical-align: top; padding: .25rem .6rem; border-bottom: 1px solid #8884 }
      td { overflow-wrap: anywhere; min-width: 8rem }
      </style>
      <h1>Genet report</h1>
      """;

  private final StringBuilder page = new StringBuilder(HEAD);

  private ReportFiles() {}

  public static void write(Path folder, Report report, Provenance provenance) throws IOException {
    Gson gson = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();
    // getBytes replaces a lone surrogate in a name, where writeString would fail.
    Files.write(folder.resolve("report.json"), (gson.toJson(report) + "\n").getBytes(UTF_8));
    Files.write(folder.resolve(Provenance.FILE), (gson.toJson(provenance) + "\n").getBytes(UTF_8));
    Files.write(folder.resolve("report.html"), new ReportFiles().render(report).getBytes(UTF_8));
  }

  private String render(Report report) {
    Report.Size total = report.total();
    paragraph(
        String.format(
            Locale.ROOT,
            "The enclave keeps %,d of %,d classes and %,d of %,d methods. It runs on JDK %s.",
            total.classesAfter(),
            total.classesBefore(),
            total.methodsAfter(),
            total.methodsBefore(),
            report.jdk()));
    paragraph(
        "Signed by "
            + report.signer().subject()
            + " (SHA-256 "
            + report.signer().sha256()
            + ")."
            + (report.signer().development()
                ? " This is a development key, which vouches for nobody."
                : ""));
    page.append("<h2>What this build protects</h2>\n");
    report.protection().forEach(this::paragraph);

    table(
        "Warnings",
        List.of("Where", "What"),
        report.warnings(),
        w -> List.of(w.place(), w.message()));
    table(
        "Class path",
        List.of("Entry", "Classes before", "Classes after", "Methods before", "Methods after"),
        report.classPath(),
        s ->
            List.of(
                s.name(),
                s.classesBefore(),
                s.classesAfter(),
                s.methodsBefore(),
                s.methodsAfter()));
    list("Entry methods", report.entryMethods());
    table(
        "Input rules",
        List.of("Member", "Path", "Allowed", "Widened because"),
        report.inputRules(),
        ReportFiles::cellsOf);
    list("Members that are not offered", report.notOffered());
    list("Shields", report.shields());
    list("Callback methods", report.callbackMethods());
    list("Shared statics", report.sharedStatics());
    table(
        "Reflection that the build cannot resolve",
        List.of("Call site", "Call"),
        report.unresolvedReflection(),
        l -> List.of(l.site(), l.call()));
    table(
        "Missing classes",
        List.of("Class", "Referred to by"),
        report.missingClasses(),
        m -> List.of(m.name(), String.join("; ", m.referredToBy())));
    table(
        "Duplicate classes",
        List.of("Class", "Taken from", "Ignored in"),
        report.duplicateClasses(),
        d -> List.of(d.name(), d.used(), String.join(", ", d.ignored())));
    list("Classes that may enter", report.inboundClasses());
    list("Classes that may leave", report.outboundClasses());
    list("Settings", report.settings());
    list("Native libraries", report.nativeLibraries());
    list("System libraries that the machine must have", report.systemLibraries());
    reasons("Resources", report.resources());
    reasons("Why each class and member is kept", report.kept());
    return page.append("</html>\n").toString();
  }

  private static List<?> cellsOf(Report.InputRule rule) {
    List<String> holders = rule.in();
    String allowed = String.join(", ", Objects.requireNonNullElse(rule.allowed(), List.of()));
    return List.of(
        rule.member(),
        rule.path() + (holders == null ? "" : " (in " + String.join(", ", holders) + ")"),
        rule.sameAs() != null
            ? allowed + " (here and below as at " + rule.sameAs() + ")"
            : allowed.isEmpty() ? "only null" : allowed,
        Objects.toString(rule.widened(), ""));
  }

  private void paragraph(String text) {
    page.append("<p>").append(StringEscapeUtils.escapeHtml4(text)).append("</p>\n");
  }

  private void list(String title, List<String> items) {
    table(title, List.of(), items, List::of);
  }

  private void reasons(String title, List<Report.Kept> kept) {
    table(
        title,
        List.of("Name", "Reason", "By"),
        kept,
        k -> List.of(k.name(), k.reason(), Objects.toString(k.by(), "")));
  }

  private <T> void table(
      String title, List<String> headings, List<T> rows, Function<T, List<?>> cells) {
    page.append(rows.size() <= MOST_ROWS_OPEN ? "<details open>" : "<details>");
    page.append("<summary>")
        .append(title)
        .append(" (")
        .append(rows.size())
        .append(")</summary>\n<table>\n");
    if (!rows.isEmpty() && !headings.isEmpty()) {
      row("th", headings);
    }
    rows.forEach(item -> row("td", cells.apply(item)));
    page.append("</table></details>\n");
  }

  private void row(String tag, List<?> cells) {
    page.append("<tr>");
    cells.forEach(
        cell ->
            page.append('<')
                .append(tag)
                .append('>')
                .append(StringEscapeUtils.escapeHtml4(cell.toString())));
    page.append('\n');
  }
}
