package dev.genet.internal.partitioner.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.plan.Plan;
import dev.genet.kit.Project;
import dev.genet.kit.plan.Library;
import dev.genet.kit.plan.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MetadataTest {
  private static final String GRAAL = "META-INF/native-image/lib/lib/";
  private static final String RULES = "META-INF/proguard/lib.pro";
  private static final String MAIN =
      "public class Main { public static void main(String[] a) throws Exception { Vault.run(a[0]); } }";
  private static final String LOADING =
      "class Vault { static void run(String name) throws Exception { lib.Loader.load(name); } }";
  private static final String NOT_LOADING =
      "class Vault { static void run(String name) { lib.Loader.idle(); } }";
  private static final String KEEPS_RUN =
      "[{'name':'lib.Plugin','methods':[{'name':'run','parameterTypes':[]}]}]";

  @TempDir Path folder;

  private Library library() throws IOException {
    return new Library(
            folder,
            "lib",
            """
        package lib;
        public class Loader {
          int count;
          public static void load(String name) throws Exception { Class.forName(name); ClassLoader.getSystemResource(name); }
          public static void idle() {}
          static void unused() {}
        }""",
            "package lib; public interface Extension { default void inherited() {} }",
            "package lib; public @interface Marked {}",
            """
        package lib;
        public class Plugin implements Extension, java.io.Serializable {
          public static Plugin INSTANCE; private int size; @Marked long[] marks;
          public Plugin() {} Plugin(String name) {}
          public static void run() {} static void run(int[] all, String one) {} @Marked private void mark() {}
          private Object readResolve() { return this; }
        }""",
            "package lib; public class LoaderHelper { static void help() {} }")
        .file("data/a.txt", "")
        .file("data/deep/b.txt", "")
        .file("data/c.bin", "")
        .file("texts.properties", "")
        .file("texts_de.properties", "");
  }

  private Plan planWith(String path, String text, String vault) throws IOException {
    return Plans.of(library().file(path, text.replace('\'', '"')).usedBy(MAIN, vault), "Vault");
  }

  /**
   * What it keeps of the library beyond what the program calls. A method without code is in
   * brackets.
   */
  private static List<String> addedIn(Plan plan) {
    List<String> live = Plans.live(plan);
    return Stream.concat(
            Plans.kept(plan).stream()
                .filter(
                    name ->
                        name.matches("lib\\.(?!Loader#(load|idle)\\(|Marked|Extension$|Loader$).*"))
                .map(name -> name.contains("(") && !live.contains(name) ? "[" + name + "]" : name)
                .map(name -> name.replaceAll("lib\\.|java\\.lang\\.| ", "")),
            plan.enclave().resources().keySet().stream())
        .toList();
  }

  private static String[] words(String text) {
    return text == null ? new String[0] : text.split(" +");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      reflect-config.json | [{'name':'lib.Plugin'}] | Plugin
      reflect-config.json | [{'name':'[Llib.Plugin;'}, {'name':'lib.Absent'},] | Plugin
      reflect-config.json | [{'name':'lib.Plugin','methods':[{'name':'run','parameterTypes':['int[]','java.lang.String']}]}] | Plugin Plugin#run(int[],String)
      reflect-config.json | [{'name':'lib.Plugin','methods':[{'name':'run'}]}] | Plugin Plugin#run() Plugin#run(int[],String)
      reflect-config.json | [{'name':'lib.Plugin','allDeclaredConstructors':true,'allPublicFields':false}] | Plugin Plugin#<init>() Plugin#<init>(String)
      reflect-config.json | [{'name':'lib.Plugin','queryAllPublicMethods':true}] | Plugin [Plugin#run()] [Extension#inherited()]
      jni-config.json | [{'name':'lib.Plugin','fields':[{'name':'size'}]}] | Plugin Plugin#size
      reflect-config.json | [{'condition':{'typeReachable':'lib.Loader'},'name':'lib.Plugin'}] | Plugin
      reflect-config.json | [{'condition':{'typeReachable':'lib.LoaderHelper'},'name':'lib.Plugin'}] |
      reflect-config.json | [{'condition':{'typeReachable':'lib.LoaderHelper'},'name':'lib.Plugin'},{'name':'lib.LoaderHelper'}] | Plugin LoaderHelper
      serialization-config.json | {'types':[{'name':'lib.Plugin'}]} | Plugin Plugin#size Plugin#marks Plugin#readResolve()
      reachability-metadata.json | {'reflection':[{'condition':{'typeReached':'lib.Loader'},'type':'lib.LoaderHelper'}]} | LoaderHelper [LoaderHelper#<init>()] [LoaderHelper#help()]
      reachability-metadata.json | {'resources':[{'glob':'data/*.txt'},{'bundle':'texts'}]} | data/a.txt texts.properties texts_de.properties
      reachability-metadata.json | {'resources':[{'glob':'**/*.txt'}]} | data/a.txt data/deep/b.txt
      resource-config.json | {'resources':{'includes':[{'pattern':'data/.*'}],'excludes':[{'pattern':'.*txt'}]}} | data/c.bin
      native-image.properties | Args = -H:IncludeResources=.*bin -H:IncludeResourceBundles=absent,texts | data/c.bin texts.properties texts_de.properties
      """)
  void graalVmsFilesKeepWhatTheyRegister(String file, String text, String added)
      throws IOException {
    Plan plan = planWith(GRAAL + file, text, LOADING);

    assertThat(addedIn(plan)).containsExactlyInAnyOrder(words(added));
    assertThat(Plans.warnings(plan)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      proxy-config.json | [['lib.Extension']]
      proxy-config.json | [{'interfaces':['lib.Extension']}]
      reachability-metadata.json | {'reflection':[{'type':{'proxy':['lib.Extension']}}]}
      """)
  void interfaceOfAProxyHasInstances(String file, String text) throws IOException {
    assertThat(Plans.live(planWith(GRAAL + file, text, LOADING))).contains("lib.Extension");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      -keep class lib.Plugin | Plugin Plugin#<init>()
      -keep,allowobfuscation public class * implements lib.Extension { <init>(java.lang.String); } | Plugin Plugin#<init>() Plugin#<init>(String)
      -keep class !lib.Loader*,lib.P?ugin { static *** run(...); } | Plugin Plugin#<init>() Plugin#run() Plugin#run(int[],String)
      -keep class lib.Plugin { void run(%[], ...); !static % *; } | Plugin Plugin#<init>() Plugin#run(int[],String) Plugin#size
      -keep class lib.Plugin { ** *; } | Plugin Plugin#<init>() Plugin#INSTANCE
      -keepclasseswithmembers class * { @lib.Marked <methods>; } | Plugin Plugin#<init>() Plugin#mark()
      -keepclasseswithmembers class * { @lib.Marked <fields>; void absent(); } |
      -keepclassmembers class lib.* { int *; } | Loader#count
      -keep interface lib.Plugin |
      -keepnames class lib.Plugin { *; } |
      -keep, allowshrinking class lib.Plugin { *; } |
      -if class lib.* -keep class lib.<1>Helper { static void help(); } | LoaderHelper LoaderHelper#<init>() LoaderHelper#help()
      -if class lib.Loader { void load(...); } -keep class lib.Plugin | Plugin Plugin#<init>()
      -if class lib.Loader { void unused(); } -keep class lib.Plugin |
      -dontwarn a.** -assumenosideeffects class a { int b return -1; } -keep class lib.Plugin # -keep class ** | Plugin Plugin#<init>()
      """)
  void consumerRulesKeepWhatTheyMatch(String rules, String added) throws IOException {
    Plan plan = planWith(RULES, rules, LOADING);

    assertThat(addedIn(plan)).containsExactlyInAnyOrder(words(added));
    assertThat(Plans.warnings(plan)).isEmpty();
  }

  @Test
  void rulesForTheCurrentR8ReplaceTheOthers() throws IOException {
    Library library =
        library()
            .file(RULES, "-keep class lib.Plugin")
            .file("META-INF/com.android.tools/r8-upto-3.0.0/lib.pro", "-keep class lib.Plugin")
            .file(
                "META-INF/com.android.tools/r8-from-3.0.0/lib.pro", "-keep class lib.LoaderHelper");

    assertThat(addedIn(Plans.of(library.usedBy(MAIN, LOADING), "Vault")))
        .containsExactly("LoaderHelper", "LoaderHelper#<init>()");
  }

  @Test
  void fileIsTheReasonForWhatItKeeps() throws IOException {
    assertThat(
            Plans.why(
                planWith(
                    RULES,
                    "\uFEFF# Plug-ins\r\n-if class lib.Loader\r\n-keep class lib.Plugin\r\n",
                    LOADING),
                "lib.Plugin#<init>()"))
        .containsExactly("metadata (lib.jar: " + RULES + ":3) <- lib.Loader");
  }

  @Test
  void optionsNameFurtherFiles() throws IOException {
    Library library =
        library()
            .file(GRAAL + "own.json", KEEPS_RUN)
            .file(
                GRAAL + "native-image.properties",
                "Args = --verbose \\\n -H:ReflectionConfigurationResources=${.}/own.json");

    assertThat(Plans.why(Plans.of(library.usedBy(MAIN, LOADING), "Vault"), "lib.Plugin#run()"))
        .containsExactly("metadata (lib.jar: " + GRAAL + "own.json)");
  }

  @Test
  void ruleWithoutAConditionAddsNoClassThatNothingCouldLoad() throws IOException {
    assertThat(addedIn(planWith(GRAAL + "reflect-config.json", KEEPS_RUN, NOT_LOADING))).isEmpty();
    assertThat(addedIn(planWith(RULES, "-keep class lib.* { int *; }", NOT_LOADING)))
        .containsExactly("Loader#<init>()", "Loader#count");
  }

  @Test
  void libraryThatOnlyTheHostUsesKeepsNothing() throws IOException {
    Project project =
        library()
            .file(RULES, "-keep class lib.Plugin")
            .usedBy(
                "public class Main { public static void main(String[] a) throws Exception { lib.Loader.load(a[0]); Vault.run(a[0]); } }",
                "class Vault { static void run(String name) throws Exception { Class.forName(name); } }");

    assertThat(addedIn(Plans.of(project, "Vault"))).isEmpty();
  }

  @Test
  void usersFolderAppliesByARuleOrFromTheClassPath() throws IOException {
    Path own = folder.resolve("own");
    Files.writeString(
        Files.createDirectories(own.resolve(GRAAL)).resolve("reflect-config.json"), KEEPS_RUN);

    assertThat(addedIn(Plans.of(library().usedBy(MAIN, NOT_LOADING).library(own), "Vault")))
        .containsExactly("Plugin", "Plugin#run()");
    Project project =
        library()
            .usedBy(MAIN, NOT_LOADING)
            .file("../own/deep/reflect-config.json", KEEPS_RUN.getBytes(UTF_8));
    assertThat(addedIn(Plans.of(project, "Vault", "<Metadata>own</Metadata>")))
        .containsExactly("Plugin", "Plugin#run()");
    assertThat(Plans.refusal(project, "Vault", "<Metadata>absent</Metadata>"))
        .contains("There is no folder", "[GEN144]");
    assertThat(Plans.refusal(project, "Vault", "<Metadata>classes</Metadata>"))
        .contains("has no metadata", "[GEN144]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      META-INF/proguard/a.pro | -keep lib.Plugin | line 1 has lib.Plugin in place of class
      META-INF/proguard/a.pro | -keep class lib.Plugin { | it ends within a rule
      META-INF/native-image/reflect-config.json | [{"nam":"lib.Plugin"}] | "name" is missing
      META-INF/native-image/reflect-config.json | [{"name": | End of input
      META-INF/native-image/reflect-config.json | {} | Not a JSON Array
      META-INF/native-image/resource-config.json | {"resources":[{"pattern":"("}]} | Unclosed group
      """)
  void brokenFileIsAWarningInALibraryAndAnErrorInTheApplication(
      String path, String text, String problem) throws IOException {
    assertThat(Plans.warnings(planWith(path, text, LOADING)))
        .contains("lib.jar: " + path, problem, "[GEN316]");
    assertThat(
            Plans.refusal(
                library().usedBy(MAIN, LOADING).file(path, text.getBytes(UTF_8)), "Vault"))
        .contains(path, problem, "[GEN316]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "<ShieldClass>Guard</ShieldClass><Shields insecureKeyFile='k'/><Taint>off</Taint>"
      })
  void metadataOffersNoMemberAndWidensNoProfile(String shield) {
    Project project =
        Project.of(
            "public class Main { public static void main(String[] a) throws Exception { Vault v = new Vault(); v.take(v.make(a[0])); } }",
            """
        class Vault {
          Object make(String name) throws Exception { return Class.forName(name).getConstructor().newInstance(); }
          void take(Object any) {}
          public String secret() { return "key"; }
        }""",
            "class Guard extends Vault { Object make(String name) { return null; } void take(Object any) {} }",
            "class Gadget { int state; }");
    Plan without = Plans.of(project, "Vault", shield + "<Setting>a</Setting>");
    Plan with =
        Plans.of(
            project.file(RULES, "-keep class Vault,Gadget { *; }".getBytes(UTF_8)),
            "Vault",
            shield + "<Setting>a</Setting>");

    assertThat(Plans.live(with)).contains("Vault#secret()");
    assertThat(with.boundary().entryMethods()).isEqualTo(without.boundary().entryMethods());
    assertThat(with.boundary().inbound()).isEqualTo(without.boundary().inbound());
    assertThat(with.inputs()).isEqualTo(without.inputs());
  }
}
