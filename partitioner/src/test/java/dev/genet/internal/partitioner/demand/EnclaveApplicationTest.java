package dev.genet.internal.partitioner.demand;

import static dev.genet.kit.plan.Demands.ofVault;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.jvm.Capability;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.partitioner.jdk.JdkDemand;
import dev.genet.internal.partitioner.trace.Lookup;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnclaveApplicationTest {
  private static final String FIRST =
      """
      static class Sum { int of(int n) { return Math.abs(n) + "one".length(); } }
      public int run(int n) { return new Sum().of(n); }
      """;

  private static List<String> linesOf(String statements, String... rules) {
    return ofVault(
            "public int run(int n) { try { "
                + statements
                + " } catch (Exception e) { n++; } return n; }",
            rules)
        .demand()
        .lines();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "+ => * 3 -",
        "one => a longer message",
        "Sum => Total",
        "return new Sum().of(n); } => return less(n); } private int less(int n) { return new Sum().of(Math.abs(n)); }"
      })
  void editThatUsesTheJdkAlikeLeavesTheDemandEqual(String edit) {
    String[] texts = edit.split(" => ", 2);
    assertThat(FIRST).contains(texts[0]);
    assertThat(ofVault(FIRST.replace(texts[0], texts[1])).demand())
        .isEqualTo(ofVault(FIRST).demand());
  }

  @Test
  void demandNamesNothingOfTheApplication() {
    assertThat(ofVault(FIRST).demand().toString())
        .contains("run java/lang/Math abs (I)I\n")
        .doesNotContain("Vault", "Main", "Sum");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          new BitSet();                                     | instantiate java/util/BitSet
          List<String> l = List.of(); l.size();             | call java/util/List size ()I
          n = Collections.EMPTY_SET.size();                 | run java/util/Collections <clinit> ()V
          java.security.Signature.getInstance("Ed25519");   | algorithm ED25519
          javax.crypto.Cipher.getInstance("AES/GCM/NoPadding"); | algorithm AES
          "".getBytes("KOI8-R");                            | instantiate sun/nio/cs/KOI8_R
          n = Locale.GERMANY.hashCode();                    | locales [de, en] in [DE]
          new Locale("nb", "NO");                           | locales [en, nb, nn, no] in [NB, NO]
          "".toUpperCase();                                 | if app:#toUpperCase
          "".equals("NONEwithRSA"); | if said:(?i)NONEwithRSA
          java.util.logging.Level.parse("");                | if has:other-packages
          ServiceLoader.load(java.nio.charset.spi.CharsetProvider.class); | service java/nio/charset/spi/CharsetProvider
          java.lang.invoke.VarHandle h = null; h.getOpaque(); | access-mode getOpaque
          new java.io.ObjectInputStream(null); n += ((UUID) (Object) "").version(); | instantiate java/util/UUID
          """)
  void useOfTheJdkIsInTheDemand(String statements, String line) {
    assertThat(linesOf(statements)).contains(line);
    assertThat(linesOf("n--;")).doesNotContain(line);
  }

  @Test
  void rulesAreInTheDemand() {
    assertThat(
            linesOf(
                "n--;",
                "<Include>java.util.BitSet#flip</Include>",
                "<Include>locale:fr</Include>",
                "<Include>algorithm:MD2</Include>"))
        .contains(
            "uncut java/util/BitSet flip(I)V",
            "call java/util/BitSet flip (I)V",
            "locales [en, fr] in []",
            "instantiate sun/security/provider/MD2");
  }

  @Test
  void subclassesWithTheSameSupertypesInheritWhatEitherDoes() {
    JdkDemand demand =
        ofVault(
                """
                abstract static class Base extends AbstractList<String> implements RandomAccess {
                  public int size() { return 0; }
                  public String get(int at) { return ""; }
                }
                static class One extends Base { public void clear() {} }
                static class Other extends Base { void own() {} }
                public int run(int n) { new Other().own(); return new One().size(); }
                """)
            .demand();
    assertThat(demand.subclasses())
        .map(Object::toString)
        .contains(
            "subclass java/util/AbstractList with [java/util/RandomAccess]"
                + " overriding [get(I)Ljava/lang/Object;, size()I]");
  }

  @Test
  void inheritedMethodThatOnlyTheApplicationsInterfaceCallsIsRun() {
    assertThat(
            ofVault(
                    """
                    interface Bits { int cardinality(); }
                    static class Own extends BitSet implements Bits {}
                    public int run(int n) { Bits bits = new Own(); return bits.cardinality(); }
                    """)
                .demand()
                .lines())
        .contains("run java/util/BitSet cardinality ()I");
  }

  @Test
  void inheritedMethodThatIsCalledOnASubclassIsARoot() {
    String members =
        "static class Own extends BitSet {} public int run(int n) { return new Own().cardinality(); }";
    assertThat(ofVault(members).demand().lines()).contains("run java/util/BitSet cardinality ()I");
  }

  @Test
  void reasonsNameTheMethodThatAsks() {
    assertThat(ofVault(FIRST).askedBy().get(new Symbol("java/lang/Math", "abs", "(I)I")))
        .hasToString("[called <- Vault$Sum#of(int)]");
  }

  @Test
  void nameThatTheJdkLacksIsRefused() {
    assertThatThrownBy(
            () ->
                ofVault(FIRST, "<Include>charset:KOI8-X</Include>", "<Include>locale:qq</Include>"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(
            "The enclave's JDK has no charset KOI8-X. Did you mean",
            "The enclave's JDK has no locale qq. Check the name.");
  }

  @Test
  void temporaryFolderIsNeededWhereAStringNamesIt() {
    assertThat(ofVault(FIRST).capabilities()).isEmpty();
    assertThat(ofVault(FIRST.replace("one", "${java.io.tmpdir}/x")).capabilities())
        .containsExactly(Capability.TEMPORARY_FILES);
    assertThat(
            ofVault(FIRST.replace("public", "@Deprecated(since = \"java.io.tmpdir\") public"))
                .capabilities())
        .containsExactly(Capability.TEMPORARY_FILES);
  }

  @Test
  void tracedLookupOnAnOwnClassGoesToWhatItInherits() {
    EnclaveApplication application = ofVault(FIRST);
    assertThat(application.partInJdk(new Lookup(Lookup.Kind.METHOD, "Vault", "toString")))
        .containsExactly(new Lookup(Lookup.Kind.METHOD, "java.lang.Object", "toString"));
    assertThat(application.partInJdk(new Lookup(Lookup.Kind.ALL_METHODS, "Vault", ""))).isEmpty();
    Lookup ofJdk = new Lookup(Lookup.Kind.ALL_METHODS, "java.util.BitSet", "");
    assertThat(application.partInJdk(ofJdk)).containsExactly(ofJdk);
  }
}
