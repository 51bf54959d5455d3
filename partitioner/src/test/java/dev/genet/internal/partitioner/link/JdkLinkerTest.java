package dev.genet.internal.partitioner.link;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.partitioner.demand.EnclaveApplication;
import dev.genet.internal.partitioner.jdk.JdkAnalysis;
import dev.genet.internal.partitioner.jdk.JdkDemand;
import dev.genet.internal.partitioner.trace.Lookup;
import dev.genet.internal.wire.ShreddedKeys;
import dev.genet.kit.plan.Demands;
import dev.genet.kit.program.Programs;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Linking takes seconds, so the tests share one program. */
class JdkLinkerTest {
  private static final String VAULT =
      """
      static class Line extends AbstractQueue<String> {
        public boolean offer(String text) { return true; }
        public String poll() { return ""; }
        public String peek() { return ""; }
        public int size() { return 0; }
        public Iterator<String> iterator() { return null; }
      }
      public int run(int n) {
        try {
          Queue<String> line = new Line();
          n += line.element().length();
          return n + java.security.MessageDigest.getInstance("MD2").getDigestLength();
        } catch (Exception e) {
          return 0;
        }
      }
      """;

  private static Cache cache;
  private static EnclaveApplication application;
  private static JdkLinker linker;
  private static LinkedJdk linked;

  @BeforeAll
  static void link(@TempDir Path folder) {
    cache = Cache.in(folder.resolve("cache"));
    application = Demands.ofVault(VAULT);
    linker = linkerOf(application);
    linked = linker.link();
  }

  private static JdkLinker linkerOf(EnclaveApplication asking) {
    return new JdkLinker(Programs.JDK, Programs.RUNTIME, Demands.SURVEY, asking.demand(), cache);
  }

  private static List<List<Object>> reasonsIn(JdkAccount account) {
    return account.kept().stream()
        .map(one -> List.of(one.item(), one.keepsCode(), one.isLive(), (Object) one.uses().get(0)))
        .toList();
  }

  private static List<String> withCode() {
    return linked.account().kept().stream()
        .filter(JdkAccount.Entry::keepsCode)
        .map(entry -> entry.item().toString())
        .toList();
  }

  @Test
  void keepsWhatASubclassInheritsIfItIsCalled() {
    assertThat(withCode())
        .contains("java.util.AbstractQueue#element()")
        .doesNotContain("java.util.AbstractQueue#remove()");
  }

  @Test
  void keepsTheAlgorithmsThatAreNamed() {
    assertThat(linked.account().namedParts())
        .contains("algorithm:MD2")
        .doesNotContain("algorithm:MD5");
    assertThat(linked.library().modules().get("java.base"))
        .containsKey("sun/security/provider/MD2.class");
  }

  @Test
  void accountNamesOnlyWhatIsKeptAndJoinsTheApplicationsReasons() {
    List<JdkAccount.Entry> kept = linked.account().kept();
    Set<Symbol> items = kept.stream().map(JdkAccount.Entry::item).collect(Collectors.toSet());
    assertThat(items).noneMatch(item -> item.owner().matches("Vault.*|application/.*"));
    assertThat(kept)
        .flatMap(JdkAccount.Entry::uses)
        .allMatch(
            use ->
                use.by() >= 0
                    || EnumSet.of(
                            Cause.APPLICATION,
                            Cause.JVM_ROOT,
                            Cause.LOOKED_UP_BY_THE_JDK,
                            Cause.NAMED_IN_NATIVE_CODE)
                        .contains(use.cause()));
    assertThat(kept)
        .filteredOn(one -> one.uses().get(0).cause() == Cause.APPLICATION)
        .map(
            one ->
                one.item()
                    + ": "
                    + Iterables.getFirst(
                        application.askedBy().getOrDefault(one.item(), List.of()), null))
        .contains(
            "java.util.Queue#element(): called <- Vault#run(int)",
            "sun.security.provider.MD2#<init>(): named by a constant <- Vault#run(int)")
        .noneMatch(line -> line.endsWith(": null"));
  }

  @Test
  void keyChangesOnlyWithWhatTheRuntimeDoesNotKeepAnyway() {
    EnclaveApplication common =
        Demands.ofVault(VAULT.replace("n +=", "n += new ArrayList<>().size() + Math.max(n, 1) +"));
    assertThat(common.demand()).isNotEqualTo(application.demand());
    assertThat(linkerOf(common).key()).isEqualTo(linker.key());
    assertThat(linkerOf(Demands.ofVault(VAULT.replace("element()", "remove()"))).key())
        .isNotEqualTo(linker.key());
  }

  @Test
  void wholeDemandKeepsTheSameForTheSameReasons() {
    JdkDemand whole = application.demand();
    assertThat(linker.demand().roots().size()).isLessThan(whole.roots().size());
    JdkAnalysis analysis =
        new JdkAnalysis(Programs.JDK, Programs.RUNTIME, Demands.SURVEY, whole.premises());
    analysis.add(whole);
    assertThat(
            reasonsIn(JdkAccount.of(analysis.slice(), Demands.SURVEY, false))
                .equals(reasonsIn(linked.account())))
        .isTrue();

    assertThat(
            analysis.missingRules(
                List.of(
                    new Lookup(Lookup.Kind.ALGORITHM, "MD2", "MessageDigest"),
                    new Lookup(Lookup.Kind.ALGORITHM, "MD5", "MessageDigest"),
                    new Lookup(Lookup.Kind.CHARSET, "koi8-r", ""),
                    new Lookup(Lookup.Kind.LOCALE, "de-CH", ""),
                    new Lookup(Lookup.Kind.LOCALE, "de", ""),
                    new Lookup(Lookup.Kind.METHOD, "java.util.AbstractQueue", "element"),
                    new Lookup(Lookup.Kind.METHOD, "java.util.BitSet", "flip"))))
        .containsExactly(
            "<Include>algorithm:MD5</Include>",
            "<Include>charset:KOI8-R</Include>",
            "<Include>java.util.BitSet#flip</Include>",
            "<Include>locale:de-CH</Include>");
  }

  @Test
  void layerIsReadAsItWasStored() {
    cache.put(linker.key(), JdkLayer.FORMAT, linked.layer());
    JdkLayer read = Objects.requireNonNull(cache.find(linker.key(), JdkLayer.FORMAT));
    assertThat(read)
        .usingRecursiveComparison()
        .ignoringFields("removed", "files")
        .isEqualTo(linked.layer());
    assertThat(read.files()).containsExactlyEntriesOf(linked.layer().files());
    assertThat(read.removed().toBytes()).isEqualTo(linked.layer().removed().toBytes());
    assertThat(read.removed().has(ShreddedKeys.ofClass("java.awt.Frame"))).isTrue();
    assertThat(read.removed().has(ShreddedKeys.ofClass("java.util.AbstractQueue"))).isFalse();
  }
}
