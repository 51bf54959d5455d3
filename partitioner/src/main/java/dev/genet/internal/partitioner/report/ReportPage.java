package dev.genet.internal.partitioner.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A report as one page that needs no other file and no network. */
final class ReportPage {
  private static final int MOST_ROWS_OPEN = 20;
  private static final int MOST_CLASSES_NAMED = 8;
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{}'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta name="color-scheme" content="light dark">
      <title>Genet report</title>
      """;

  private final Html page = new Html();
  private final Report report;

  private ReportPage(Report report) {
    this.report = report;
  }

  static String of(Report report) throws IOException {
    return new ReportPage(report).render();
  }

  private String render() throws IOException {
    String script = resource("reasons.js") + resource("inputs.js");
    page.add(
            HEAD,
            Base64.getEncoder()
                .encodeToString(Hashing.sha256().hashString(script, UTF_8).asBytes()))
        .addVerbatim("<style>" + resource("report.css") + "</style>\n")
        .add("<h1>Genet report</h1>\n");
    table(
        "Warnings",
        List.of("Where", "What"),
        report.warnings(),
        w -> List.of(w.place(), w.message()));
    page.add("<h2>What this build protects</h2>\n<ul>");
    report.protection().forEach(line -> page.add("<li>{}</li>\n", line));
    page.add(
        "<li>Signed by {} <small>(SHA-256 {})</small>.{}</li></ul>\n",
        report.signer().subject(),
        report.signer().sha256(),
        report.signer().development()
            ? " This is a development key, which vouches for nobody."
            : "");
    trustedCode();
    callbacks();
    page.add(
        """
        <h2>Input rules</h2>
        <input id=filter type=search aria-label="Filter" placeholder="Part of a member's name, of a class that it permits, or of a reason for widening">
        <noscript><p>Without scripts, read report.json or run <code>genet inspect</code>.</p></noscript>
        <p id=matching></p><div id=members></div>
        <h2>Details</h2>
        """);
    details();
    return page.addData("kept", report.kept().json())
        .addData("inputs", ReportJson.compact(report.inputRules()))
        .addVerbatim("<script>" + script + "</script>\n</html>\n")
        .toString();
  }

  private void trustedCode() {
    Report.Size total = report.allTold();
    page.add(
        "<h2>Trusted code</h2>\n<p>The enclave keeps {} of {} classes and {} of {} methods, those of JDK {} included. Its JVM is {}. Its locale is {}, its time zone {} and its charset {}."
            + " Click a package to list what it keeps.</p>\n<div class=pair>",
        Html.number(total.classesAfter()),
        Html.number(total.classesBefore()),
        Html.number(total.methodsAfter()),
        Html.number(total.methodsBefore()),
        report.jdk(),
        report.jvm(),
        report.defaults().locale(),
        report.defaults().zone(),
        report.defaults().charset());
    Treemap.draw(
        page,
        "Before, by methods. Nothing is kept of a pale package.",
        report,
        Report.Size::methodsBefore);
    Treemap.draw(page, "After", report, Report.Size::methodsAfter);
    page.add("</div>\n");
    Treemap.drawLegend(page, report);
    page.add(
        """
        <h2 id=search>Why is it kept?</h2>
        <input id=query type=search aria-label="Search" placeholder="Part of a name, or a.package.*">
        <div class=pair><div><p id=count></p><ul id=results></ul></div><ol id=chain></ol></div>
        <h2>Where to cut</h2>
        <p>The steps into another library, or into the JDK, beneath which the most methods were first found. Other code may need some of them too.</p>
        <table><tr><th>Methods<th>From<th>To
        """);
    for (Report.HeavyCall call : report.heavyCalls()) {
      page.add(
          "<tr><td>{}<td>{}<td><a href=\"#why={}\">{}</a>\n",
          Html.number(call.methods()),
          call.from(),
          URLEncoder.encode(call.to(), UTF_8),
          call.to());
    }
    page.add("</table>\n");
  }

  private void callbacks() {
    if (report.callbacks().isEmpty()) {
      return;
    }
    page.add(
        "<h2>Calls to the host</h2>\n<p>The arguments of these methods are ways out. The host chooses a primitive result freely. The input rules have all classes and paths of its answers.</p>\n");
    for (CallbackPlace place : report.callbacks()) {
      table(
          String.join(" and ", place.types())
              + " stays on the host at "
              + String.join("; ", place.paths()),
          List.of("Method", "The host may send", "It may assign", "It may call meanwhile"),
          place.methods(),
          call ->
              List.of(
                  call.method(),
                  call.in().entrySet().stream()
                      .map(way -> way.getKey() + ": " + classesIn(way.getValue()))
                      .collect(Collectors.joining("; ")),
                  String.join(", ", call.fields()),
                  String.join("; ", call.reentries())));
    }
  }

  /** Of many, such as the JDK's exceptions, it names only some of the application's. */
  private String classesIn(int state) {
    List<String> all = report.inputRules().states().get(state).allowed();
    if (all.size() <= MOST_CLASSES_NAMED) {
      return all.isEmpty() ? "null" : String.join(", ", all);
    }
    List<String> named =
        all.stream().filter(report.inboundClasses()::contains).limit(MOST_CLASSES_NAMED).toList();
    return named.isEmpty()
        ? all.size() + " classes"
        : String.join(", ", named) + " and " + (all.size() - named.size()) + " more";
  }

  private void details() {
    table(
        "Libraries and modules",
        List.of("Entry", "Classes before", "Classes after", "Methods before", "Methods after"),
        report.libraries(),
        s ->
            List.of(
                s.name(),
                s.classesBefore(),
                s.classesAfter(),
                s.methodsBefore(),
                s.methodsAfter()));
    list("Entry methods", report.entryMethods());
    list("Members that are not offered", report.notOffered());
    list("Shields", report.shields());
    list("Callback methods", report.callbackMethods());
    list("Shared statics", report.sharedStatics());
    list("Taint sources", report.taint().sources());
    list("Declassifiers", report.taint().declassifiers());
    list("Native methods that taint all they can write", report.taint().nativesWithoutModel());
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
    list("Algorithms, charsets and locales", report.namedParts());
    list("Settings", report.settings());
    report.defaultUses().forEach((kind, users) -> list("Uses of the default " + kind, users));
    list("Native libraries", report.nativeLibraries());
    list("System libraries that the machine must have", report.systemLibraries());
    table(
        "Resources",
        List.of("Name", "Reason", "By"),
        report.resources(),
        k -> List.of(k.name(), k.reason(), Objects.toString(k.by(), "")));
  }

  private void list(String title, List<String> items) {
    table(title, List.of(), items, List::of);
  }

  private <T> void table(
      String title, List<String> headings, List<T> rows, Function<T, List<?>> cells) {
    page.add(rows.size() <= MOST_ROWS_OPEN ? "<details open>" : "<details>");
    page.add("<summary>{} ({})</summary>\n<table><tr>", title, rows.size());
    if (!rows.isEmpty()) {
      headings.forEach(heading -> page.add("<th>{}", heading));
    }
    for (T row : rows) {
      page.add("\n<tr>");
      cells.apply(row).forEach(cell -> page.add("<td>{}", cell));
    }
    page.add("</table></details>\n");
  }

  private static String resource(String name) throws IOException {
    return Resources.toString(Resources.getResource(ReportPage.class, name), UTF_8);
  }
}
