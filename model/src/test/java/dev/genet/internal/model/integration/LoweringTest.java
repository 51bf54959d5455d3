package dev.genet.internal.model.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.kit.Javac;
import dev.genet.kit.program.Programs;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.tree.MethodInsnNode;

class LoweringTest {
  /** It has each line that the manual gives. */
  private static final String RULES =
      """
      framework web.
      alias web. old.
      adapt web.Page
        glue.Adapter glue.enclave.Driver
      replace web.Log glue.enclave.QuietLog
      replace-methods glue.enclave.Bodies
      redirect glue.Adapter
      receive web.Record
      callback glue.enclave.Host java.io.IOException
      reenter glue.enclave.Host#send web.Filter web.Absent
      include web.Page#size web.Absent
      refuse-entry web.Filter : it runs too early.
      refuse-call web.Page#open web.Page#close
        : files stay
        on the host.
      """;

  private static final String PAGE =
      "public class Page { public long size(int a) { return Math.abs(a); } }";
  private static final SortedMap<String, byte[]> GLUE =
      Javac.compile(
          "package web; " + PAGE,
          "package glue; public class Adapter {}",
          "package glue.enclave; public class Driver {}",
          "package glue.enclave; public interface Host { void send(); void size(); }",
          "package glue.enclave; public class QuietLog { int quiet; }",
          "package glue.enclave; public class Bodies { public static long size(web.Page p, int a) { return 0; } }");

  static {
    GLUE.remove("web/Page");
  }

  private final Program loaded =
      Programs.of(
          "package web; " + PAGE,
          "package old; " + PAGE,
          "package web; public class Log {}",
          "package web; public interface Filter {}",
          "class Home extends web.Page {}",
          "class Legacy extends old.Page {}",
          "class Guard implements web.Filter {}",
          "class Plain {}");

  @Test
  void theNewProgramHasTheIntegrationsCode() {
    Lowered lowered = lower(RULES, "Home");
    Program program = lowered.program();
    assertThat(callsOfSize(program, "web/Page")).containsExactly("glue/enclave/Bodies.size");
    assertThat(program.get("web/Page").container()).isSameAs(loaded.get("web/Page").container());
    assertThat(program.get("web/Log").membersNamed("quiet")).hasSize(1);

    Frameworks frameworks = lowered.frameworks();
    assertThat(frameworks.drivers()).containsExactly(program.get("glue/enclave/Driver"));
    assertThat(frameworks.hostClasses()).containsExactly(program.get("glue/Adapter"));
    assertThat(frameworks.included()).isEqualTo(program.get("web/Page").membersNamed("size"));
  }

  @Test
  void aCallbackSaysWhatTheFrameworkCallsMeanwhile() {
    Lowered lowered = lower(RULES, "Home");
    var host = lowered.program().get("glue/enclave/Host");
    assertThat(lowered.frameworks().callbacks()).containsExactly(host);
    assertThat(lowered.frameworks().thrownBy(host)).containsExactly("java/io/IOException");
    assertThat(lowered.frameworks().calledDuring(host.declared("send()V")))
        .containsExactly(lowered.program().get("web/Filter"));
    assertThat(lowered.frameworks().calledDuring(host.declared("size()V"))).isEmpty();
  }

  @Test
  void theProgramThatWasGivenStaysAsItWas() {
    List<String> names = loaded.classNames().toList();
    byte[] page = loaded.bytesOf("web/Page");
    assertThat(lower(RULES, "Home").program().bytesOf("web/Page")).isNotEqualTo(page);
    assertThat(loaded.classNames()).isEqualTo(names);
    assertThat(loaded.classPath().containers()).hasSize(1);
    assertThat(loaded.bytesOf("web/Page")).isEqualTo(page);
    assertThat(callsOfSize(loaded, "web/Page")).containsExactly("java/lang/Math.abs");
    assertThat(loaded.get("web/Log").fields()).isEmpty();
  }

  @Test
  void anIntegrationThatConcernsNoEntryClassAddsNothing() {
    Lowered lowered = lower(RULES, "Plain");
    assertThat(lowered.program()).isSameAs(loaded);
    assertThat(lowered.frameworks().integrations()).isEmpty();
  }

  @Test
  void anAliasRenamesTheRulesAndTheCode() {
    Program program = lower(RULES, "Legacy").program();
    assertThat(callsOfSize(program, "old/Page")).containsExactly("glue/enclave/Bodies.size");
    assertThat(callsOfSize(program, "web/Page")).containsExactly("java/lang/Math.abs");
    assertThatThrownBy(() -> lower(RULES, "Home", "Legacy"))
        .hasMessageContaining("two versions of one framework");
  }

  @Test
  void refusalsGiveTheirReasons() {
    Lowered lowered = lower(RULES, "Guard");
    Integration web = lowered.frameworks().integrations().iterator().next();
    ClassInfo page = lowered.program().get("web/Page");
    assertThat(web.refusalOf(lowered.program().get("Guard"))).isEqualTo("it runs too early.");
    assertThat(web.refusalOf(page)).isNull();
    assertThat(web.refusalOf(page, "close", "()V")).isEqualTo("files stay on the host.");
    assertThat(web.refusalOf(page, "size", "(I)J")).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "glue.Adapter glue | glue.Adaptor glue | web.txt:3: glue.Adaptor matches nothing. Did you mean glue.Adapter?",
        "receive | recieve | web.txt:8: There is no verb recieve. Did you mean receive?",
        "framework web. | # | web.txt: names no framework"
      })
  void aMistakeInTheRulesNamesItsLine(String right, String wrong, String message) {
    assertThatThrownBy(() -> lower(RULES.replace(right, wrong), "Home"))
        .hasMessageStartingWith(message);
  }

  private Lowered lower(String rules, String... entries) {
    Diagnostics diagnostics = new Diagnostics();
    Lowered lowered =
        Lowering.lower(
            loaded,
            Stream.of(entries).map(loaded::get).toList(),
            Set.of(),
            List.of(new Installed("web.txt", rules, () -> new ClassesInMemory(GLUE))),
            diagnostics);
    diagnostics.failIfAnyError();
    return lowered;
  }

  private static List<String> callsOfSize(Program program, String page) {
    return Objects.requireNonNull(program.get(page).declared("size(I)J"))
        .instructions(MethodInsnNode.class)
        .stream()
        .map(call -> call.owner + "." + call.name)
        .toList();
  }
}
