package dev.genet.system.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Jars;
import dev.genet.kit.harness.Prerequisites;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** report.html, in a real browser. */
@Slow
class ReportPageIT {
  private static final String LIBRARY = "\"><img src=x>&amp;.jar";

  @Test
  void treemapSearchAndRulesWorkAndNamesStayText(@TempDir Path folder) throws Exception {
    Prerequisites.require(Browser.isInstalled(), "ReportPageIT", "Chromium and chromedriver");
    App app = App.empty(folder);
    Path library =
        App.javac(
            folder.resolve("library"),
            List.of(),
            "package lib; public class Maths { public static int twice(int n) { return sum(n, n); }"
                + " static int sum(int a, int b) { return a + b; } }",
            "package unused; class Extra {}");
    app.classPath.add(Jars.pack(library, folder.resolve(LIBRARY), "").toString());
    App.javac(
        app.classes,
        List.of("-g", "-cp", library.toString()),
        "class Vault { int run(Job job) { return lib.Maths.twice(System.getenv(\"</script>\").length()); } }",
        "record Job(Object load) {}",
        "class Link { Link next; Object load; }",
        "class Walker { void walk(Link link) {} }",
        """
        public class Main {
          public static void main(String[] a) {
            new Vault().run(new Job(1));
            Link link = new Link();
            link.next = link;
            link.load = new java.util.EventObject(a).getSource();
            new Walker().walk(link);
          }
        }""");
    app.partition("Vault", "Walker");

    try (Browser browser = new Browser()) {
      browser.open(app.output.resolve("report.html"), "");
      assertThat(browser.texts("h1 + details"))
          .singleElement()
          .asString()
          .contains("Warnings (1)", "</script>");
      assertThat(browser.texts(".legend > span"))
          .startsWith("folder 1", LIBRARY, "java.base")
          .endsWith("Genet's runtime");
      assertThat(
              browser.texts(
                  ".treemap > .gone[title^='unused in'], .treemap > .gone[title^='java.awt in']"))
          .hasSize(2);
      unfoldInputRules(browser);
      assertThat(browser.texts("table td:has(+ td + td > a[href*=twice])")).containsExactly("2");

      browser.click("figure + figure a[title^='java.lang.invoke in']");
      assertThat(browser.texts("#results:not(:has(a[href*=Vault])) li:first-child a"))
          .singleElement()
          .asString()
          .startsWith("java.lang.invoke.");
      browser.open(app.output.resolve("report.html"), "#find=lib.*");
      assertThat(browser.texts("#results:not(:has(a[href*=Vault])) a"))
          .containsExactly("lib.Maths", "lib.Maths#sum(int, int)", "lib.Maths#twice(int)");
      browser.type("#query", "SUM");
      browser.click("#results a");
      assertThat(browser.texts("#chain a"))
          .containsExactly("Vault#run(Job)", "lib.Maths#twice(int)", "lib.Maths#sum(int, int)");
      browser.open(
          app.output.resolve("report.html"), "#why=java.lang.System%23getenv(java.lang.String)");
      assertThat(browser.texts("#chain:not(:has(a[href*=twice])) a"))
          .containsExactly("Vault#run(Job)", "java.lang.System#getenv(java.lang.String)");
    }
  }

  private static void unfoldInputRules(Browser browser) throws Exception {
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
}
