package dev.genet.internal.taint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.TaintRules;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.model.plan.TaintPolicy;
import dev.genet.internal.tracker.weave.ClassWeaver;
import dev.genet.kit.Javac;
import dev.genet.kit.program.Programs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import org.junit.jupiter.api.Test;

class TrackingTest {
  private static final Tracking TRACKING = new Tracking(Programs.JDK.target(), Programs.RUNTIME);
  private static final String VAULT =
      """
      class Vault {
        int key;
        int open() { return key; }
        private int peek() { return key; }
        native byte[] mix(byte[] data);
        static native int count(int n);
      }
      class Heir extends Vault {
        int open() { return 1; }
        int peek() { return 2; }
      }
      """;
  private static final Symbol KEY = new Symbol("Vault", "key", "I");
  private static final Symbol OPEN = new Symbol("Vault", "open", "()I");
  private static final Symbol PEEK = new Symbol("Vault", "peek", "()I");
  private static final Symbol NEXT_INT = new Symbol("java/util/Random", "nextInt", "()I");

  /** A program that keeps all its code. */
  private record Tracked(
      TaintPolicy policy, Program classes, SortedMap<String, byte[]> files, Program enclave) {
    static Tracked of(String source, List<Symbol> secrets, List<Symbol> declassifiers) {
      SortedMap<String, byte[]> files = Javac.compile(source);
      return new Tracked(
          new TaintPolicy(TaintRules.Mode.EXPLICIT, true, secrets, false, declassifiers),
          Programs.of(source),
          files,
          Program.ofEnclaveDeclarations(
              Programs.PLATFORM, TRACKING.runtime(), new ClassesInMemory(files)));
    }

    TaintDemand demand() {
      return TRACKING.demandOf(
          policy, List.of("Vault"), classes, files.keySet().stream().map(enclave::get).toList());
    }

    ProgramWeaver weaver() {
      return TRACKING.weaverOfApplication(demand(), policy, classes, enclave);
    }
  }

  @Test
  void demandHasTheRulesOnTheJdksMethodsOnly() {
    TaintDemand demand = Tracked.of(VAULT, List.of(KEY, NEXT_INT), List.of(OPEN)).demand();
    assertThat(demand.lines())
        .contains("secret java/util/Random nextInt()I, label 4", "native mix([B)[B")
        .noneMatch(line -> line.startsWith("declassify") || line.startsWith("native count"));
    assertThat(Tracked.of(VAULT, List.of(KEY, NEXT_INT), List.of(PEEK)).demand()).isEqualTo(demand);
    assertThat(Tracked.of(VAULT, List.of(NEXT_INT), List.of(OPEN)).demand()).isNotEqualTo(demand);
  }

  @Test
  void trackerGetsItsSettingsAsConstants() {
    Container runtime =
        TRACKING.runtimeFor(Tracked.of(VAULT, List.of(KEY), List.of()).demand(), Programs.PLATFORM);
    Map<String, Object> constants = new HashMap<>();
    ClassWeaver.read(runtime.read(TrackerCode.PACKAGE + "Settings.class"))
        .fields
        .forEach(field -> constants.put(field.name, field.value));
    assertThat(constants)
        .doesNotContainValue(null)
        .containsEntry("width", 4)
        .containsEntry("secretFields", "\nVault#key \2")
        .containsEntry("entryClasses", "\nVault\n");
    assertThat(String.valueOf(constants.get("summaries")).lines())
        .allMatch(line -> line.contains("\t"))
        .anyMatch(line -> line.startsWith("java/lang/System.arraycopy("))
        .anyMatch(line -> line.startsWith("Vault.mix("));
  }

  @Test
  void ruleCoversOverridesButNoNamesakeOfAPrivateMethod() {
    Tracked tracked = Tracked.of(VAULT, List.of(OPEN, PEEK), List.of(OPEN, PEEK));
    Sources sources = Sources.of(tracked.policy(), tracked.classes());
    MethodInfo open = new Symbol("Heir", "open", "()I").methodIn(tracked.enclave());
    MethodInfo peek = new Symbol("Heir", "peek", "()I").methodIn(tracked.enclave());
    assertThat(sources.declassifies(open)).isTrue();
    assertThat(sources.labelOf(open)).isEqualTo(2);
    assertThat(sources.declassifies(peek)).isFalse();
    assertThat(sources.labelOf(peek)).isZero();
  }

  @Test
  void applicationIsWovenOverTheJdksDeclarations() {
    Tracked tracked = Tracked.of(VAULT, List.of(KEY), List.of());
    ProgramWeaver weaver = tracked.weaver();
    byte[] woven = Objects.requireNonNull(weaver.weaveClasses(tracked.files()).get("Vault"));
    assertThat(ClassWeaver.isWoven(woven)).isTrue();
    assertThat(ClassWeaver.read(woven).fields).map(field -> field.name).contains("key$taint");
    assertThat(weaver.withoutModel()).containsExactly("Vault#mix(byte[])");
  }

  @Test
  void fieldThatIsNamedLikeAShadowIsRefused() {
    Tracked tracked = Tracked.of("class Vault { int key, key$taint; }", List.of(KEY), List.of());
    assertThatThrownBy(() -> tracked.weaver().weaveClasses(tracked.files()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("has fields whose names the taint tracker cannot tell apart");
  }
}
