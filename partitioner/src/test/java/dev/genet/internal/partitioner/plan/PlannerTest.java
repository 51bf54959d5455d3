package dev.genet.internal.partitioner.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.plan.Kept;
import dev.genet.internal.model.plan.KeptCode;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.kit.Javac;
import dev.genet.kit.Project;
import dev.genet.kit.plan.Plans;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Type;

class PlannerTest {
  private static final String LEDGER =
      """
      import java.util.*;
      import java.util.function.*;
      enum Kind { DEBIT, CREDIT }
      record Entry(Kind kind, long cents) {}
      interface Listener { void booked(Entry entry); }
      class Rounding { static long of(long cents) { return cents / 5 * 5; } }
      class Audit { static { System.out.println("audited"); } }
      class Vault {
        static int limit;
        private final List<Entry> entries = new ArrayList<>();
        void book(Entry entry, Listener listener) {
          entries.add(new Entry(entry.kind(), Rounding.of(entry.cents())));
          listener.booked(entry);
        }
        String total() throws Exception {
          Class.forName("Audit");
          Vault.class.getResource("rates.txt");
          long sum = entries.stream().mapToLong(Entry::cents).sum();
          return String.format(Locale.GERMANY, "%d", Rounding.of(sum));
        }
        void wipe() { entries.clear(); }
      }
      class Main {
        public static void main(String[] args) throws Exception {
          Vault vault = new Vault();
          vault.book(new Entry(Kind.DEBIT, 12), System.out::println);
          System.out.println(vault.total());
        }
      }
      """;
  private static final String[] RULES = {
    "Vault", "<Callback>Listener</Callback>", "<SharedStatic>Vault#limit</SharedStatic>"
  };
  private static final Project PROJECT = Project.of(LEDGER).file("rates.txt", new byte[1]);
  private static final Plan PLAN = Plans.of(PROJECT, RULES);

  @Test
  void offersWhatTheHostCallsAndKeepsWhatThatReaches() {
    assertThat(PLAN.boundary().entryMethods())
        .map(Object::toString)
        .containsExactly("Vault#<init>()", "Vault#book(Entry, Listener)", "Vault#total()");
    assertThat(PLAN.host().closed()).map(Object::toString).containsExactly("Vault#wipe()");
    assertThat(PLAN.boundary().callbackMethods())
        .map(Object::toString)
        .containsExactly("Listener#booked(Entry)");
    assertThat(PLAN.boundary().inbound()).containsExactly("Entry", "Kind");
    assertThat(Plans.kept(PLAN))
        .contains("Audit#<clinit>()")
        .doesNotContain("Vault#wipe()", "Main");
    assertThat(PLAN.enclave().resources()).containsOnlyKeys("rates.txt");
    assertThat(PLAN.jdk().classes()).contains("java/util/ArrayList");
    assertThat(PLAN.jdk().localeConstants()).containsExactly("GERMANY");
  }

  @Test
  void anItemWithTwoCausesHasTwoEdges() {
    assertThat(Plans.why(PLAN, "Rounding#of(long)"))
        .containsExactly("called <- Vault#book(Entry, Listener)", "called <- Vault#total()");
  }

  @Test
  void everyKeptItemHasAPathToARoot() {
    Map<Symbol, Kept> items = PLAN.enclave().items();
    assertThat(items).hasSizeGreaterThan(20);
    for (Symbol item : items.keySet()) {
      Set<Symbol> path = new HashSet<>();
      for (Symbol at = item; at != null; ) {
        assertThat(path.add(at)).as("the path from %s meets %s again", item, at).isTrue();
        Kept kept = Objects.requireNonNull(items.get(at));
        assertThat(kept.edges()).contains(kept.reason());
        at = kept.reason().by();
      }
    }
  }

  @Test
  void aSecondRunGivesAnEqualPlan() {
    Plan again = Plans.of(PROJECT, RULES);

    assertThat(again).isEqualTo(PLAN).hasSameHashCodeAs(PLAN).hasToString(PLAN.toString());
  }

  @Test
  void theOrderOfTheClassPathAndOfTheRulesDoesNotMatter() {
    List<Path> folders = new ArrayList<>();
    Javac.compile(LEDGER).forEach((name, bytes) -> folders.add(folderWith(name + ".class", bytes)));
    folders.add(folderWith("rates.txt", new byte[1]));
    List<String> rules = new ArrayList<>(List.of(RULES));
    Random random = new Random(1);
    for (int round = 0; round < 4; round++) {
      Collections.shuffle(folders, random);
      Collections.shuffle(rules, random);

      assertThat(Plans.of(folders, PROJECT.configure(rules.toArray(String[]::new))))
          .isEqualTo(PLAN);
    }
  }

  private static Path folderWith(String file, byte[] content) {
    try {
      Path folder = Files.createTempDirectory(PROJECT.classes().getParent(), "part");
      Files.write(folder.resolve(file), content);
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void printsEachFactOnALineBelowItsSection() {
    assertThat(PLAN.toString())
        .startsWith("genet-plan 1\n\n[rules]\nmain-class Main\n")
        .containsSubsequence(
            "\n[boundary]\n",
            "\nentry-method Vault#total()\n",
            "\nshared-static Vault#limit\n",
            "\ntraits Entry\n  immutable\n",
            "\n[inputs]\n",
            "\ninput Vault#book(Entry, Listener)\n  this -> ",
            "\n[host]\nproxy Vault\n  not offered Vault#wipe()\n",
            "\n[enclave]\n",
            "\ndeclaration Listener#booked(Entry)\n",
            """

            method Rounding#of(long)
              why: called <- Vault#book(Entry, Listener)
              and: called <- Vault#total()
            """,
            "\nresource rates.txt\n  why: named in code <- Vault#total()\n",
            "\n[jdk]\n",
            "\nlocale-constant GERMANY\n",
            "\n[warnings]\n");
  }

  @Test
  void holdsNothingButValuesThatCannotChange() throws ReflectiveOperationException {
    requireValue(PLAN);
  }

  private static void requireValue(@Nullable Object value) throws ReflectiveOperationException {
    if (value instanceof Record) {
      assertThat(value).isNotInstanceOf(Item.class);
      for (RecordComponent part : value.getClass().getRecordComponents()) {
        requireValue(part.getAccessor().invoke(value));
      }
    } else if (value instanceof Collection<?> values) {
      assertThatThrownBy(values::clear).isInstanceOf(UnsupportedOperationException.class);
      for (Object element : values) {
        requireValue(element);
      }
    } else if (value instanceof Map<?, ?> map) {
      assertThatThrownBy(map::clear).isInstanceOf(UnsupportedOperationException.class);
      requireValue(List.copyOf(map.keySet()));
      requireValue(List.copyOf(map.values()));
    } else if (value != null) {
      assertThat(value)
          .isInstanceOfAny(
              String.class,
              Number.class,
              Boolean.class,
              Enum.class,
              Path.class,
              Locale.class,
              Type.class);
    }
  }

  /** Either name of the helper makes the analysis meet the two callers in another order. */
  @ParameterizedTest
  @ValueSource(strings = {"a", "z"})
  void aNameThatReflectionMayPassIsUnresolvedThoughCodePassesAConstant(String helper) {
    Plan plan =
        Plans.of(
            Project.of(
                """
                class Plugin {}
                class Vault {
                  static void %1$s() throws Exception { load("Plugin"); }
                  static void m() throws Exception {
                    Vault.class.getDeclaredMethod("load", String.class);
                  }
                  private static void load(String name) throws Exception { Class.forName(name); }
                }
                class Main {
                  public static void main(String[] args) throws Exception { Vault.%1$s(); Vault.m(); }
                }
                """
                    .formatted(helper)),
            "Vault");

    assertThat(Plans.kept(plan)).contains("Plugin");
    assertThat(plan.enclave().unresolved())
        .map(KeptCode.Lookup::call)
        .containsExactly("java.lang.Class#forName");
  }

  @Test
  void aPrivateMethodThatTheHostCallsIsOfferedThoughReflectionFoundItFirst() {
    Plan plan =
        Plans.of(
            Project.of(
                """
                class Vault {
                  private static int secret() { return 42; }
                  static class Client { static int ask() { return secret(); } }
                }
                class Main {
                  public static void main(String[] args) throws Exception {
                    Vault.class.getDeclaredMethod("secret");
                    ((Runnable) Class.forName("Late").getDeclaredConstructor().newInstance()).run();
                  }
                }
                class Late implements Runnable { public void run() { Vault.Client.ask(); } }
                """),
            "Vault");

    assertThat(plan.boundary().entryMethods()).map(Object::toString).contains("Vault#secret()");
  }

  @Test
  void aServiceProviderHasAnEdgeFromEachLoader() {
    Plan plan =
        Plans.of(
            Project.of(
                    """
                    import java.util.ServiceLoader;
                    interface Codec {}
                    class Zip implements Codec {}
                    class Vault {
                      static void pack() { ServiceLoader.load(Codec.class); }
                      static void unpack() { ServiceLoader.load(Codec.class); }
                    }
                    class Main { public static void main(String[] a) { Vault.pack(); Vault.unpack(); } }
                    """)
                .file("META-INF/services/Codec", "Zip\n".getBytes(UTF_8)),
            "Vault");

    assertThat(Plans.why(plan, "Zip#<init>()"))
        .containsExactly("service <- Vault#pack()", "service <- Vault#unpack()");
  }
}
