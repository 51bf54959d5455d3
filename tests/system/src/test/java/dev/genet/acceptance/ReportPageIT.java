package dev.genet.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** report.html, in a real browser. */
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
        "public class Main { public static void main(String[] a) { new Vault().run(new Job(1)); } }");
    app.partition("Vault");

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
      assertThat(browser.texts(".input li li")).containsExactly(".loadjava.lang.Integer");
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
    }
  }
}
