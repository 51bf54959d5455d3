package dev.genet.internal.partitioner.infer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.Plan;
import dev.genet.kit.Project;
import dev.genet.kit.plan.Library;
import dev.genet.kit.plan.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InferenceTest {
  private static final String MAIN =
      "public class Main { public static void main(String[] a) throws Exception { Vault.run(a[0]); } }";
  private static final String ORDER =
      """
      class Order extends Base<Note> {
        java.util.List<Line> lines; Payment payment; transient Cache cache; static Cache shared;
        Order() {} Order(int unused) {}
        public Total getTotal() { return null; }
        void setPayment(Payment payment) {}
        void cancel(String why) {}
      }""";
  private static final String[] PARTS = {
    "class Base<T> { T extra; }",
    "class Note { String text; }",
    "class Line { int cents; }",
    "class Total { long sum; }",
    "class Cache { int hits; }",
    "sealed interface Payment permits Card {}",
    "final class Card implements Payment { String pan; }",
    "class Helper { int unused; public int getUnused() { return unused; } void help() {} }",
    ORDER
  };

  @TempDir Path folder;

  private Library library() throws IOException {
    return new Library(
            folder,
            "lib",
            """
        package lib;
        import java.lang.reflect.*;
        import java.util.*;
        public class Mapper {
          private static final Map<Type, Object> KNOWN = new HashMap<>();
          public static void write(Object value) { read(value.getClass()); }
          public static void read(Type type) { KNOWN.computeIfAbsent(type, key -> ((Class<?>) key).getDeclaredFields()); }
          public static Object make(String name) throws Exception { return Class.forName(name).getConstructor().newInstance(); }
          public static Object open(String name) { return Mapper.class.getResource(name); }
        }""",
            "package lib; public abstract class Token<T> { public java.lang.reflect.Type type() { return getClass().getGenericSuperclass(); } }",
            "package lib.codec; public class ZipCodec { public void setLevel(int level) {} public void other() {} }",
            "package lib.codec; public class LzCodec {}",
            "package lib.codec; public class Tables {}",
            "package lib.codec.deep; public class OddCodec {}",
            "package lib; public class Lister { public static Object list(String name) throws Exception { return (name.isEmpty() ? java.net.URL.class : Class.forName(name)).getMethods(); } }",
            "package lib; public interface Attribute {}",
            "package lib; public class AttributeImpl {}")
        .file("lib/forms/a.form", "")
        .file("lib/forms/b.txt", "")
        .file("lib/forms/c.dll", "");
  }

  private Project running(String body, String... more) throws IOException {
    List<String> sources = new ArrayList<>(List.of(PARTS));
    sources.addAll(List.of(more));
    sources.add(MAIN);
    sources.add(
        "import java.util.*; import lib.*; class Vault { static Object held; static Map<String, Object> map = new HashMap<>();"
            + " static void fill(List<Object> list) { list.add(new Order()); }"
            + " static void run(String name) throws Exception { new Helper().help(); "
            + body
            + " } }");
    return library().usedBy(sources.toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Mapper.read(Order.class);",
        "Mapper.read(Order[].class);",
        "Mapper.read(new Token<List<Order>>() {}.type());",
        "Mapper.write(new Order());",
        "Mapper.write(Map.of(name, List.of(new Order())));",
        "held = new Order(); Mapper.write(held);",
        "map.put(name, new Order()); Mapper.write(map);",
        "List<Object> list = new ArrayList<>(); fill(list); Mapper.write(list);",
        "Mapper.write(List.of(name).stream().map(each -> new Order()).toList());",
        "List.of(new Order()).forEach(Mapper::write);",
        "List.of(Order.class).stream().map(Class::getDeclaredFields).count();"
      })
  void classThatReachesAReflectingLibraryIsAModel(String body) throws IOException {
    Plan plan = Plans.of(running(body), "Vault");

    assertThat(Plans.kept(plan))
        .contains(
            "Order#cancel(java.lang.String)",
            "Order#cache",
            "Base#extra",
            "Note#text",
            "Line#cents",
            "Total#sum",
            "Card#pan")
        .doesNotContain("Cache#hits", "Helper#unused", "Helper#getUnused()");
    assertThat(Plans.live(plan))
        .contains(
            "Order#<init>(int)", "Order#getTotal()", "Order#setPayment(Payment)", "Card#<init>()")
        .doesNotContain("Order#cancel(java.lang.String)");
    assertThat(Plans.why(plan, "Line")).contains("model <- Order#lines");
  }

  @ParameterizedTest
  @CsvSource({"Order.class, false", "java.net.URL.class, true"})
  void listingAJdkClassFromALibrarysTableKeepsItsCodeOnlyIfTheApplicationNamesIt(
      String named, boolean keepsCode) throws IOException {
    Plan plan = Plans.of(running("held = " + named + "; Lister.list(name);"), "Vault");

    assertThat(causesOf(plan, "getContent")).isNotEmpty();
    assertThat(causesOf(plan, "getContent").contains(Cause.REFLECTION)).isEqualTo(keepsCode);
    assertThat(causesOf(plan, "getHost")).containsExactly(Cause.REFLECTION);
  }

  private static List<Cause> causesOf(Plan plan, String methodOfUrl) {
    return plan.jdk().uses().entrySet().stream()
        .filter(use -> use.getKey().toString().equals("java.net.URL#" + methodOfUrl + "()"))
        .flatMap(use -> use.getValue().stream())
        .map(Edge::cause)
        .distinct()
        .toList();
  }

  @Test
  void libraryThatDoesNotReflectMakesNoModel() throws IOException {
    assertThat(
            Plans.kept(
                Plans.of(running("map.put(name, new Order()); Mapper.open(name);"), "Vault")))
        .doesNotContain("Order#getTotal()");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      Mapper.make("lib.codec." + name); | codec.LzCodec codec.Tables codec.ZipCodec
      Mapper.make("lib.codec." + name + "Codec"); | codec.LzCodec codec.ZipCodec
      Mapper.make(String.format("lib.codec.%sCodec", name)); | codec.LzCodec codec.ZipCodec
      Mapper.make("lib.codec.d" + name); | codec.deep.OddCodec
      var text = new StringBuilder("lib.codec.Z"); text.append(name); Mapper.make(text.toString()); | codec.ZipCodec
      Object any = Attribute.class; Mapper.make(name + "Impl"); | AttributeImpl
      map.put("lz", "lib.codec.LzCodec"); Mapper.make((String) map.get(name)); | codec.LzCodec
      System.out.println("lib.codec.LzCodec"); Mapper.make(name); |
      """)
  void computedNameKeepsWhatItCanBe(String body, String made) throws IOException {
    assertThat(
            Plans.live(Plans.of(running(body), "Vault")).stream()
                .filter(name -> name.matches("lib\\.[^#]*"))
                .map(name -> name.substring(4)))
        .containsExactlyInAnyOrder(made == null ? new String[0] : made.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      Mapper.open("/lib/forms/" + name); | lib/forms/a.form lib/forms/b.txt
      Mapper.open("/lib/forms/" + name + ".txt"); | lib/forms/b.txt
      Mapper.open(name + ".dll"); Mapper.open(name); |
      """)
  void computedPathKeepsWhatItCanBe(String body, String packed) throws IOException {
    assertThat(Plans.of(running(body), "Vault").enclave().resources().keySet())
        .containsExactly(packed == null ? new String[0] : packed.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "codecs.properties | '# old=lib.codec.LzCodec\nout : lib.codec.ZipCodec'",
        "codecs.xml | '<!-- lib.codec.LzCodec\n--><codec class=\"lib.codec.ZipCodec\"/>'",
        "codecs.yaml | 'codecs: [lib.codec.ZipCodec]'"
      })
  void classThatAKeptConfigurationNamesIsMadeAndSetUp(String file, String text) throws IOException {
    Project project = running("Mapper.write(Mapper.make(name));").file(file, text.getBytes(UTF_8));
    Plan plan = Plans.of(project, "Vault", "<Resource>" + file + "</Resource>");

    assertThat(Plans.live(plan))
        .contains("lib.codec.ZipCodec#setLevel(int)")
        .doesNotContain("lib.codec.ZipCodec#other()", "lib.codec.LzCodec");
    assertThat(Plans.why(plan, "lib.codec.ZipCodec#<init>()"))
        .contains("named in a resource (" + file + ")");
    assertThat(Plans.kept(Plans.of(project, "Vault"))).doesNotContain("lib.codec.ZipCodec");
  }

  @Test
  void computedNameOfAMemberKeepsWhatItCanBe() throws IOException {
    Plan plan =
        Plans.of(
            running("Order.class.getDeclaredMethod(\"can\" + name, String.class); new Order();"),
            "Vault");

    assertThat(Plans.live(plan))
        .contains("Order#cancel(java.lang.String)")
        .doesNotContain("Order#getTotal()");
  }

  @Test
  void digestOfSomethingElseIsNoCheckOfItsOwnBytes() throws IOException {
    Project project =
        new Library(
                folder,
                "loader",
                """
    package lib;
    public class Loader {
      public static Object helper() { return Loader.class.getResource("Helper.class"); }
      public static Object hash(byte[] data) throws Exception { return java.security.MessageDigest.getInstance("MD5").digest(data); }
      static void unused() {}
    }""")
            .usedBy(
                MAIN,
                "class Vault { static void run(String name) throws Exception { lib.Loader.helper(); lib.Loader.hash(null); } }");

    assertThat(Plans.kept(Plans.of(project, "Vault"))).doesNotContain("lib.Loader#unused()");
  }

  @Test
  void onlyADatabaseThatIsSeenToBeEmbeddedGivesNoWarningOfSockets() throws IOException {
    String connect = "java.sql.DriverManager.getConnection(%s);";
    assertThat(
            Plans.warnings(
                Plans.of(running(connect.formatted("\"jdbc:h2:mem:\" + name")), "Vault")))
        .isEmpty();
    for (String url : List.of("name", "\"jdbc:h2:tcp://db/a\"")) {
      assertThat(Plans.warnings(Plans.of(running(connect.formatted(url)), "Vault")))
          .contains("opens a socket");
    }
  }

  @Test
  void classOfACallbackGetsNoCode() throws IOException {
    Project project =
        library()
            .usedBy(
                "public class Main { public static void main(String[] a) { Vault.run(new Store()); } }",
                "class Store { String url; public String getUrl() { return url; } }",
                "class Vault { static void run(Store store) { lib.Mapper.write(store); } }");

    assertThat(Plans.live(Plans.of(project, "Vault", "<Callback>Store</Callback>")))
        .doesNotContain("Store#getUrl()", "Store#<init>()");
  }

  @Test
  void classThatTheEnclaveCouldNotLoadIsPassedOver() throws IOException {
    Library library = library();
    byte[] newer = Files.readAllBytes(library.pathOf("lib/codec/LzCodec.class"));
    newer[7] = 70;
    Files.write(library.pathOf("lib/codec/LzCodec.class"), newer);
    library.file("lib/codec/Tables.class", "damaged");
    Project project =
        library.usedBy(
            MAIN,
            "class Vault { static void run(String name) throws Exception { lib.Mapper.make(\"lib.codec.\" + name); } }");

    assertThat(Plans.kept(Plans.of(project, "Vault")))
        .contains("lib.codec.ZipCodec")
        .doesNotContain("lib.codec.LzCodec", "lib.codec.Tables");
  }
}
