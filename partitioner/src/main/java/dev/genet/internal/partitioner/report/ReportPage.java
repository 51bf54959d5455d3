package dev.genet.internal.partitioner.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import dev.genet.internal.model.plan.TaintPolicy;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A report as one page that needs no other file and no network. */
final class ReportPage {
  private static final int MOST_ROWS_OPEN = 20;
  private static final int MOST_NAMED = 8;
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{}'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta name="color-scheme" content="light dark">
      <title>{}: its enclave</title>
      """;

  private final Html page = new Html();
  private final Report report;

  private final Reporter.Account account;
  private final Provenance provenance;

  private ReportPage(Reporter.Account account, Provenance provenance) {
    this.account = account;
    this.provenance = provenance;
    report = account.report();
  }

  static String of(Reporter.Account account, Provenance provenance) throws IOException {
    return new ReportPage(account, provenance).render();
  }

  private String render() throws IOException {
    StringBuilder script = new StringBuilder();
    for (String part : List.of("page", "reasons", "search", "treemap", "inputs")) {
      script.append(resource(part + ".js"));
    }
    page.add(
            HEAD,
            Base64.getEncoder()
                .encodeToString(Hashing.sha256().hashString(script, UTF_8).asBytes()),
            programName())
        .addVerbatim("<style>" + resource("report.css") + "</style>\n");
    heading();
    table(
        "Warnings",
        List.of("Where", "What"),
        report.warnings(),
        w -> List.of(w.place(), w.message()));
    protection();
    page.add(
        """
        <h2>Why is it kept?</h2>
        <noscript><p>The search, the map and the input rules need scripts. Without them, read report.json or run <code>genet inspect</code>.</p></noscript>
        <input id=query type=search aria-label="Search" placeholder="A class, a member or a package, such as String.trim or java.util.*">
        <p id=count role=status></p><div class=pair><ol id=chain></ol><ul id=results></ul></div>
        """);
    cuts();
    page.add(
        """
        <h2>Trusted code</h2>
        <p id=trail></p><div class=pair><div id=treemap aria-hidden=true></div><div id=parts></div></div>
        """);
    callbacks();
    page.add(
        """
        <h2>Input rules</h2>
        <input id=filter type=search aria-label="Filter" placeholder="Part of a member's name, of a class that it permits, or of a reason for widening">
        <p id=matching></p><div id=members></div>
        """);
    rules();
    details();
    return page.addData("kept", report.kept().json())
        .addData("inventory", ReportJson.compact(account.inventory()))
        .addData("inputs", ReportJson.compact(report.inputRules()))
        .addData("offered", ReportJson.compact(report.entryMethods()))
        .addVerbatim("<script>" + script + "</script>\n</html>\n")
        .toString();
  }

  private String programName() {
    return Stream.of(
            Stream.ofNullable(provenance.application().coordinates()),
            provenance.rules().getOrDefault("MainClass", List.of()).stream(),
            report.entryClasses().stream())
        .flatMap(names -> names)
        .findFirst()
        .orElseThrow();
  }

  private void heading() {
    Report.Size total = report.allTold();
    page.add("<h1><small>The enclave of</small> {}</h1>\n<p>", programName());
    Stream.ofNullable(provenance.application().commit())
        .forEach(commit -> page.add("Built from commit <code>{}</code>. ", commit));
    page.add(
        "It runs {}. It keeps <b>{}</b> of {} classes and the code of <b>{}</b> of {} methods, those of JDK {} included."
            + " Its JVM is {}. Its locale is {}, its time zone {} and its charset {}.</p>\n",
        String.join(", ", report.entryClasses()),
        Html.number(total.classesAfter()),
        Html.number(total.classesBefore()),
        Html.number(total.methodsAfter()),
        Html.number(total.methodsBefore()),
        report.jdk(),
        report.jvm(),
        report.defaults().locale(),
        report.defaults().zone(),
        report.defaults().charset());
  }

  private void protection() {
    page.add("<h2>What this build protects</h2>\n<ul>");
    report.protection().forEach(line -> page.add("<li>{}</li>\n", line));
    page.add(
        "<li>Signed by {} <small>(SHA-256 {})</small>.{}</li></ul>\n",
        report.signer().subject(),
        report.signer().sha256(),
        report.signer().development()
            ? " This is a development key, which vouches for nobody."
            : "");
  }

  private void cuts() {
    Map<Boolean, List<Report.HeavyCall>> byOwn =
        report.heavyCalls().stream()
            .collect(Collectors.partitioningBy(call -> call.from().equals(call.own())));
    if (!report.heavyCalls().isEmpty()) {
      page.add(
          "<h2>Where to cut</h2>\n<p>Each figure says how many methods would go if nothing called that method. It is modelled from this build's edges, so build again to see the real one.</p>\n");
    }
    cuts(
        "Your own calls",
        "If one handles no secret, make it on the host and pass the result in. If it never runs in the enclave, add its rule to genet.xml.",
        byOwn.getOrDefault(true, List.of()));
    cuts(
        "Calls within libraries",
        "If your program never takes one, add its rule to genet.xml. Should it be taken after all, that call fails and names the rule.",
        byOwn.getOrDefault(false, List.of()));
  }

  private void cuts(String title, String advice, List<Report.HeavyCall> calls) {
    if (calls.isEmpty()) {
      return;
    }
    page.add("<h3>{}</h3>\n<p>{}</p>\n<ol class=cuts>\n", title, advice);
    for (Report.HeavyCall call : calls) {
      page.add("<li><b>{}</b><div>", Html.number(call.methods()));
      Stream.ofNullable(call.place()).forEach(place -> page.add("<strong>{}</strong> ", place));
      if (call.own() != null && !call.from().equals(call.own())) {
        page.add("{} leads to ", shortened(call.own()));
      }
      page.add(
          "{}{} calls <a href=\"#why={}\">{}</a>",
          shortened(call.from()),
          call.own() == null || call.from().equals(call.own()) ? "" : ", which",
          URLEncoder.encode(call.to(), UTF_8),
          shortened(call.to()));
      Stream.ofNullable(call.rule()).forEach(rule -> page.add("<br><code>{}</code>", rule));
      page.add("</div>\n");
    }
    page.add("</ol>\n");
  }

  /** Without its package and its parameters. */
  private static String shortened(String method) {
    String name = StringUtils.substringBefore(method, '(');
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** What genet.xml says stands apart from what holds without a rule. */
  private void rules() {
    TaintPolicy taint = account.taint();
    List<String> secrets = provenance.rules().getOrDefault("Secret", List.of());
    List<String> declassifiers = provenance.rules().getOrDefault("Declassify", List.of());
    Map<String, List<String>> written = new LinkedHashMap<>();
    written.put("Shields", report.shields());
    written.put("Secrets", taint.byDefault() ? List.of() : secrets);
    written.put("Declassifiers", declassifiers);
    written.put("Shared statics", report.sharedStatics());
    written.put("Settings", report.settings());
    written.put("Native libraries", report.nativeLibraries());
    for (String rule : List.of("Include", "Exclude", "Allow", "Separate")) {
      written.put(rule, provenance.rules().getOrDefault(rule, List.of()));
    }
    section("Your rules", written);
    Map<String, List<String>> builtIn = new LinkedHashMap<>();
    builtIn.put("Secrets, since no rule names any", taint.byDefault() ? secrets : List.of());
    builtIn.put("Sources of secrets", without(report.taint().sources(), secrets));
    builtIn.put("Declassifiers", without(report.taint().declassifiers(), declassifiers));
    builtIn.put(
        "Native methods that taint all they can write", report.taint().nativesWithoutModel());
    section("Built-in rules", builtIn);
  }

  private static List<String> without(List<String> all, List<String> others) {
    return all.stream().filter(one -> !others.contains(one)).toList();
  }

  private void section(String title, Map<String, List<String>> lists) {
    if (!lists.values().stream().allMatch(List::isEmpty)) {
      page.add("<h2>{}</h2>\n", title);
      lists.forEach(this::list);
    }
  }

  private void callbacks() {
    if (report.callbacks().isEmpty()) {
      return;
    }
    page.add(
        "<h2>Calls to the host</h2>\n<p>The arguments of these methods are ways out. The host chooses a primitive result freely. The input rules have all classes and paths of its answers.</p>\n");
    for (CallbackPlace place : report.callbacks()) {
      String types = String.join(" and ", place.types());
      table(
          "Methods of " + types + ", which stays on the host",
          List.of("Method", "The host may send", "It may assign", "It may call meanwhile"),
          place.methods(),
          call ->
              List.of(
                  call.method(),
                  call.in().entrySet().stream()
                      .map(way -> way.getKey() + ": " + classesIn(way.getValue()))
                      .collect(Collectors.joining("; ")),
                  someOf(call.fields()),
                  someOf(call.reentries())));
      list("Where " + types + " enters", place.paths());
    }
  }

  private static String someOf(List<String> all) {
    int rest = all.size() - MOST_NAMED;
    return rest <= 0
        ? String.join("; ", all)
        : String.join("; ", all.subList(0, MOST_NAMED))
            + " and "
            + rest
            + " more, which report.json lists";
  }

  /** Of many, such as the JDK's exceptions, it names only some of the application's. */
  private String classesIn(int state) {
    List<String> all = report.inputRules().states().get(state).allowed();
    if (all.size() <= MOST_NAMED) {
      return all.isEmpty() ? "null" : String.join(", ", all);
    }
    List<String> named =
        all.stream().filter(report.inboundClasses()::contains).limit(MOST_NAMED).toList();
    return named.isEmpty()
        ? all.size() + " classes"
        : String.join(", ", named) + " and " + (all.size() - named.size()) + " more";
  }

  private void details() {
    page.add("<h2>Details</h2>\n");
    list("Members that are not offered", report.notOffered());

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

    report.defaultUses().forEach((kind, users) -> list("Uses of the default " + kind, users));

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
    if (rows.isEmpty()) {
      return;
    }
    page.add(rows.size() <= MOST_ROWS_OPEN ? "<details open>" : "<details>");
    page.add("<summary>{} ({})</summary>\n<table><tr>", title, rows.size());
    headings.forEach(heading -> page.add("<th>{}", heading));
    for (T row : rows) {
      page.add("\n<tr>");
      List<?> texts = cells.apply(row);
      for (int i = 0; i < texts.size(); i++) {
        page.add("<td data-of=\"{}\">{}", headings.isEmpty() ? "" : headings.get(i), texts.get(i));
      }
    }
    page.add("</table></details>\n");
  }

  private static String resource(String name) throws IOException {
    return Resources.toString(Resources.getResource(ReportPage.class, name), UTF_8);
  }
}
