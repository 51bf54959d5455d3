package dev.genet.system.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Jars;
import dev.genet.kit.harness.Prerequisites;
import dev.genet.kit.plan.Plans;
import dev.genet.kit.plan.Reports;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** report.html, in a real browser. */
@Slow
class ReportPageIT {
  private static final String LIBRARY = "\"><img src=x>&amp;.jar";
  private static final String OVERFLOW =
      "return document.documentElement.scrollWidth - document.documentElement.clientWidth";

  @TempDir static Path folder;
  static Path page;
  static Browser browser;

  @BeforeAll
  static void partition() throws Exception {
    Prerequisites.require(Browser.isInstalled(), "ReportPageIT", "Chromium and chromedriver");
    App app = App.empty(folder);
    Path library =
        App.javac(
            folder.resolve("library"),
            List.of(),
            "package lib; public class Maths { public static int twice(int n) { return sum(n, n); }"
                + " static int sum(int a, int b) { return a + b; } static void spare() {} }",
            "package unused; class Extra {}");
    app.classPath.add(Jars.pack(library, folder.resolve(LIBRARY), "").toString());
    App.javac(
        app.classes,
        List.of("-g", "-cp", library.toString()),
        "class Vault { int run(Job job) { return lib.Maths.twice(System.getenv(\"</script>\").length()); }"
            + " static void check() throws java.sql.SQLException { new java.util.Timer(true).cancel(); throw new java.sql.SQLException(); } }",
        "record Job(Object load) {}",
        "class Link { Link next; Object load; }",
        "class Walker { void walk(Link link) {} }",
        """
        public class Main {
          public static void main(String[] a) throws Exception {
            new Vault().run(new Job(1));
            Vault.check();
            Link link = new Link();
            link.next = link;
            link.load = new java.util.EventObject(a).getSource();
            new Walker().walk(link);
          }
        }""");
    page = app.partition("Vault", "Walker").output.resolve("report.html");
    browser = new Browser();
  }

  @AfterAll
  static void close() {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void open() throws Exception {
    browser.resize(1280);
    browser.open(page, "");
  }

  @Test
  void pageNamesTheProgramAndNamesStayText() throws Exception {
    assertThat(browser.texts("h1")).containsExactly("The enclave of Main");
    assertThat(browser.texts("h1 ~ details").get(0)).contains("Warnings (1)", "</script>");
    assertThat(browser.texts("#parts a")).contains(LIBRARY, "java.base", "Genet's runtime");
    assertThat(browser.texts("summary")).noneMatch(title -> title.endsWith("(0)"));
    assertThat(browser.texts("p.input")).contains("Vault#check() takes no input");
    String stopsBeforeSearch =
        "return [...document.querySelectorAll('a, input, button, summary')].indexOf(query)";
    assertThat(browser.run(stopsBeforeSearch).getAsInt()).isBetween(0, 3);
  }

  @Test
  void everyChainEndsAtARootThatHasItsOwnName() throws Exception {
    String roots =
        """
        const roots = new Set();
        for (let item of kept) {
          for (let steps = 0; item.by && steps < kept.length; steps++) item = item.by;
          roots.add(item.by ? 'a circle' : item.reason);
        }
        return [...roots].join('\\n');""";
    assertThat(browser.run(roots).getAsString().lines())
        .contains("entry class", "jvm root")
        .isSubsetOf(
            "entry class",
            "jvm root",
            "crosses boundary",
            "default charset",
            "generated code",
            "application",
            "named in native code",
            "looked up by the jdk");
    browser.open(page, "#why=java.lang.System%23getenv(java.lang.String)");
    assertThat(browser.texts("#chain a"))
        .containsExactly("Vault#run(Job)", "java.lang.System#getenv(java.lang.String)");
  }

  /** The JVM runs any thread, but that is not why this one is there. */
  @Test
  void chainOfAnOverrideLeadsToWhatMakesItsInstances() throws Exception {
    browser.open(page, "#why=java.util.TimerThread%23run()");
    assertThat(browser.texts("#chain a"))
        .startsWith("Vault#check()")
        .endsWith("java.util.TimerThread", "java.util.TimerThread#run()");
  }

  @Test
  void searchTellsKeptFromRemovedFromMisspelt() throws Exception {
    assertThat(answerTo("lib.*")).startsWith("3 kept");
    assertThat(answerTo("Maths.sum")).startsWith("1 kept");
    browser.click("#results a");
    assertThat(browser.texts("#chain a"))
        .containsExactly("Vault#run(Job)", "lib.Maths#twice(int)", "lib.Maths#sum(int, int)");
    assertThat(answerTo("javax.swing.JFrame")).startsWith("Removed by shredding");
    assertThat(browser.texts("#chain")).containsExactly("");
    assertThat(answerTo("Maths.spare")).startsWith("Removed by shredding");
    assertThat(answerTo("Maths.twcie")).contains("Neither", "Did you mean lib.Maths#twice?");
  }

  private static String answerTo(String query) throws Exception {
    browser.type("#query", query);
    return browser.texts("#count").get(0);
  }

  @Test
  void backAndReloadKeepTheSearch() throws Exception {
    browser.type("#query", "Maths.sum");
    browser.click("#results a");
    browser.go("refresh");
    assertThat(browser.texts("#chain a")).hasSize(3);
    browser.go("back");
    assertThat(browser.texts("#chain:empty + #results a"))
        .containsExactly("lib.Maths#sum(int, int)");
  }

  @Test
  void mapOpensFromLibraryToClassAndBack() throws Exception {
    assertThat(browser.texts("#treemap > .own")).hasSize(1);
    browser.click("#parts a[href*=img]");
    browser.click("#treemap > a[title^='lib:']");
    assertThat(browser.texts("#treemap > a[title^='Maths:']")).containsExactly("Maths2");
    browser.click("#trail a");
    assertThat(browser.texts("#parts tr:has(mark) a")).hasSize(1);
    browser.open(page, "#library=java.sql&before=");
    assertThat(browser.texts("#treemap > a[title^='java.sql:']:not(.gone)")).hasSize(1);
    browser.open(page, "#before=");
    assertThat(browser.texts("#treemap > .gone")).anyMatch(tile -> tile.startsWith("jdk.compiler"));
  }

  @Test
  void phoneShowsALinkedMemberAndNeedsNoScrollingSideways() throws Exception {
    browser.resize(390);
    browser.open(page, "#why=lib.Maths%23sum(int,%20int)");
    assertThat(browser.texts("#chain a")).hasSize(3);
    String isInView =
        "const box = element('chain').lastChild.getBoundingClientRect();"
            + " return box.top >= 0 && box.bottom <= innerHeight + 1 && box.right <= 390";
    assertThat(browser.run(isInView).getAsBoolean()).isTrue();
    browser.run("document.querySelectorAll('details').forEach(part => part.open = true)");
    assertThat(browser.run(OVERFLOW).getAsInt()).isZero();
  }

  @Test
  void inputRulesUnfold() throws Exception {
    assertThat(browser.texts(".input[open] li:has(> [title='job.load'])"))
        .containsExactly(".loadjava.lang.Integer");
    assertThat(browser.texts(".input > summary em")).containsExactly(" widened at link.load");

    browser.type("#filter", "link");
    assertThat(browser.texts("#members:not(:has([title=job])) summary > code"))
        .containsExactly("Walker#walk(Link)");
    assertThat(browser.texts("[title='link.load'] + div > em"))
        .containsExactly(" widened: the value may come from the JDK");
    browser.click("[title='link.load'] + div > button");
    assertThat(browser.texts("[title='link.load'] + div:not(:has(button)) > span").get(0))
        .contains("java.util.TreeMap");
    // A recursive type unfolds as far as the reader goes.
    browser.click("[title='link.next'] ~ button");
    assertThat(browser.texts("[title='link.next.next'] + div")).containsExactly("Link");

    browser.type("#filter", "java.util.TreeMap");
    assertThat(browser.texts("summary > small")).containsExactly(" matches at link.load");
  }

  /** From a plan alone, since a build for SGX needs Gramine. */
  @Test
  void shieldsCallbacksManyWarningsAndSgxFitAPhone(@TempDir Path output) throws Exception {
    StringBuilder settings = new StringBuilder();
    for (int i = 0; i < 30; i++) {
      settings.append("System.getenv(\"A_RATHER_LONG_NAME_OF_A_SETTING_OF_THE_HOST_" + i + "\");");
    }
    Project project =
        Project.of(
            """
            interface Ledger { void sign(StringBuilder note); }
            class Books implements Ledger { public void sign(StringBuilder note) {} }
            class Bank { void pay(Ledger ledger) { %s ledger.sign(null); } }
            class Safe { void open() {} }
            class Guard extends Safe { void open() { super.open(); } }
            public class Main { public static void main(String[] a) { new Bank().pay(new Books()); new Safe().open(); } }"""
                .formatted(settings));
    String[] rules = {
      "Bank",
      "Safe",
      "<Callback>Ledger</Callback>",
      "<ShieldClass>Guard</ShieldClass>",
      "<Taint>explicit</Taint>",
      "<Backend>sgx</Backend>"
    };
    Reports.write(output, Plans.of(project, rules), project, Map.of());
    browser.resize(390);
    browser.open(output.resolve("report.html"), "");
    assertThat(browser.texts("details:not([open]) > summary")).contains("Warnings (30)");
    assertThat(browser.texts("h2"))
        .containsSubsequence(
            "What this build protects", "Calls to the host", "Your rules", "Built-in rules");
    assertThat(browser.texts("h2 + ul").get(0)).contains("but not run");
    assertThat(browser.texts("summary")).contains("Shields (1)");
    browser.run("document.querySelectorAll('details').forEach(part => part.open = true)");
    assertThat(browser.run(OVERFLOW).getAsInt()).isZero();
  }
}
