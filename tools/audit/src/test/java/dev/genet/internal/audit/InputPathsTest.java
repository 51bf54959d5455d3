package dev.genet.internal.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.audit.InputAutomaton.Answer;
import dev.genet.internal.audit.InputAutomaton.Choice;
import dev.genet.internal.audit.InputAutomaton.Root;
import dev.genet.internal.audit.InputAutomaton.Step;
import dev.genet.internal.audit.InputAutomaton.Stub;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What inspect and diff print of an automaton: all of it, in text that grows as it does. */
class InputPathsTest {
  private static final int EACH_AT_ITS_OWN_LINK = 1;
  private static final int ALL_AT_THE_FIRST_LINK = 0;
  private static final Step THROWN = new Step(".find().thrown", 1);
  private static final Step FOUND = new Step(".find().result", 2);
  private static final Step ROW = new Step(".find().row", 2);

  private static Choice choice(String name, Step... steps) {
    return new Choice(name, name, List.of(steps));
  }

  /** The method {@code Door<i>#take()} has one input, which starts in {@code rootOf(i)}. */
  private static InputAutomaton automaton(
      int methods, IntUnaryOperator rootOf, List<List<Choice>> states) {
    Map<Member, List<Root>> roots = new LinkedHashMap<>();
    for (int i = 0; i < methods; i++) {
      roots.put(
          new Member("Door" + i, "take", "()V"),
          List.of(new Root("Door" + i + "#take", "in", rootOf.applyAsInt(i))));
    }
    return new InputAutomaton(roots, states);
  }

  private static Map<String, Map<String, List<String>>> rulesOf(InputAutomaton inputs) {
    return new InputPaths(inputs).rules;
  }

  private static InputAutomaton chain(int links, int stride, IntFunction<Boolean> hasExtra) {
    List<List<Choice>> states = new ArrayList<>();
    for (int i = 0; i < links; i++) {
      Choice link = choice("Link" + i, new Step(".next", Math.min(i + 1, links - 1)));
      states.add(hasExtra.apply(i) ? List.of(link, choice("Extra")) : List.of(link));
    }
    return automaton(links, method -> method * stride, states);
  }

  @Test
  void smallInputsAreListedWholeForEachMethod() {
    InputAutomaton inputs =
        automaton(
            2,
            method -> 0,
            List.of(
                List.of(choice("Node", new Step(".next", 0), new Step(".a", 1), new Step(".b", 2))),
                List.of(choice("Square"), choice("Circle")),
                List.of()));
    assertThat(rulesOf(inputs).values())
        .hasSize(2)
        .containsOnly(
            Map.of(
                "in", List.of("Node"),
                "in.next", List.of("as at in"),
                "in.a", List.of("Circle", "Square"),
                "in.b", List.of("null")));
  }

  @Test
  void longListOfClassesIsGivenOnce() {
    List<Choice> many = IntStream.range(0, 9).mapToObj(i -> choice("C" + i)).toList();
    Map<String, Map<String, List<String>>> listed =
        rulesOf(automaton(2, method -> 0, List.of(many)));
    assertThat(listed.get("Door0#take()").get("in")).hasSize(9);
    assertThat(listed.get("Door1#take()"))
        .isEqualTo(Map.of("in", List.of("as at in of Door0#take()")));
  }

  @ParameterizedTest
  @ValueSource(ints = {EACH_AT_ITS_OWN_LINK, ALL_AT_THE_FIRST_LINK})
  void textGrowsAsTheAutomatonDoes(int stride) {
    IntUnaryOperator inspected =
        links -> rulesOf(chain(links, stride, any -> false)).toString().length();
    IntUnaryOperator compared =
        links ->
            LoosenedInputs.between(
                    chain(links, stride, any -> false), chain(links, stride, any -> true))
                .toString()
                .length();
    assertThat(inspected.applyAsInt(1600)).isLessThan(inspected.applyAsInt(400) * 9 / 2);
    assertThat(compared.applyAsInt(1600)).isLessThan(compared.applyAsInt(400) * 9 / 2);
  }

  /** A reader who follows each "as at" must come to the classes that the automaton has there. */
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5})
  void followingTheReferencesGivesEachPathsClasses(long seed) {
    Random random = new Random(seed);
    int count = 300;
    List<List<Choice>> states = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int back = random.nextInt(i + 1);
      states.add(List.of(choice("C" + i, new Step(".a", (i + 1) % count), new Step(".b", back))));
    }
    Map<String, Map<String, List<String>>> listed =
        rulesOf(automaton(30, method -> method * 7, states));
    for (int door = 0; door < 30; door++) {
      String method = "Door" + door + "#take()";
      String path = "in";
      int state = door * 7;
      for (int depth = 0; depth < 200; depth++) {
        String said = listed.get(method).get(path).get(0);
        for (; said.startsWith("as at "); said = listed.get(method).get(path).get(0)) {
          String[] place = said.substring("as at ".length()).split(" of ", -1);
          path = place[0];
          method = place.length > 1 ? place[1] : method;
        }
        assertThat(said).isEqualTo("C" + state);
        Step step = states.get(state).get(0).steps().get(random.nextInt(40) == 0 ? 1 : 0);
        path += step.label();
        state = step.state();
      }
    }
  }

  @Test
  void diffNamesEachMethodThatLeadsToALoosenedStateAndNoOther() {
    InputAutomaton before = chain(200, EACH_AT_ITS_OWN_LINK, any -> false);
    InputAutomaton after = chain(200, EACH_AT_ITS_OWN_LINK, link -> link == 150);
    List<String> lines = LoosenedInputs.between(before, after);
    Set<Integer> named = new TreeSet<>();
    lines.forEach(
        line -> named.add(Integer.valueOf(line.replaceAll("\\S+ of Door(\\d+).*", "$1"))));
    assertThat(named).containsExactlyElementsOf(IntStream.rangeClosed(0, 150).boxed().toList());
    assertThat(lines)
        .contains(
            "in of Door150#take() now permits Extra",
            "in.next of Door149#take() now permits Extra",
            "@6" + ".next".repeat(6) + " of Door0#take() now permits Extra");
    assertThat(LoosenedInputs.between(after, before)).isEmpty();
  }

  /** {@code in} stays on the host. State 1 has its exceptions, and state 2 its result. */
  private static InputAutomaton callback(String thrown, String result, Answer... answers) {
    List<Choice> exceptions =
        Stream.concat(IntStream.range(0, 9).mapToObj(i -> "Usual" + i), Stream.of(thrown))
            .map(InputPathsTest::choice)
            .toList();
    List<Step> steps =
        Stream.of(answers).flatMap(answer -> answer.ways().values().stream()).toList();
    return automaton(
        2,
        method -> 0,
        List.of(
            List.of(new Choice(new Stub(List.of("Repo"), List.of(answers)), steps)),
            exceptions,
            List.of(choice("Row"), choice(result)),
            exceptions.subList(0, 9)));
  }

  private static Answer find(Map<String, Step> ways, List<String> fields, Member... reentries) {
    return new Answer(
        new Member("Repo", "find", "(LRow;I)LRow;"), ways, fields, List.of(reentries));
  }

  @Test
  void callbackIsListedWithItsWaysAndTheUsualExceptionsOnce() {
    Member door = new Member("Door0", "take", "()V");
    InputPaths paths =
        new InputPaths(
            callback(
                "Gone",
                "Blank",
                find(
                    Map.of("result", FOUND, "thrown", THROWN, "arg0", ROW),
                    List.of("Row#id"),
                    door),
                new Answer(
                    new Member("Repo", "size", "()I"),
                    Map.of("thrown", new Step(".size().thrown", 3)),
                    List.of(),
                    List.of())));

    assertThat(paths.usualExceptions).hasSize(9);
    assertThat(paths.rules.toString() + paths.callbacks()).doesNotContain("Usual0");
    assertThat(paths.callbacks()).containsOnlyKeys("Repo at in of Door0#take()");
    CallbackPlace place = paths.callbacks().values().iterator().next();
    assertThat(place.paths()).containsExactly("in of Door0#take()", "in of Door1#take()");
    assertThat(place.methods().get("Repo#find(Row, int)"))
        .isEqualTo(
            new CallbackPlace.Call(
                List.of("Row", "int"),
                Map.of(
                    "result", List.of("Blank", "Row"),
                    "thrown", List.of("Gone", "the usual exceptions"),
                    "arg0", List.of("Blank", "Row")),
                List.of("Row#id"),
                List.of("Door0#take()")));
    assertThat(place.methods().get("Repo#size()").in()).containsEntry("result", List.of("int"));
  }

  @Test
  void diffCountsEachNewWayThroughACallback() {
    Map<String, Step> ways = Map.of("result", FOUND, "thrown", THROWN);
    InputAutomaton before = callback("Gone", "Blank", find(ways, List.of()));
    InputAutomaton after =
        callback(
            "Lost",
            "Forged",
            new Answer(new Member("Repo", "find", "()LRow;"), ways, List.of(), List.of()),
            find(
                Map.of("result", FOUND, "thrown", THROWN, "arg0", ROW),
                List.of("Row#id"),
                new Member("Door1", "take", "()V")));
    InputAutomaton copying = automaton(2, method -> 0, List.of(List.of(choice("Repo"))));

    assertThat(LoosenedInputs.between(before, after))
        .contains(
            "in of Door0#take() now permits Repo#find(Row, int) to assign Row#id,"
                + " Repo#find(Row, int) to call Door1#take(), Repo#find(Row, int) to change arg0,"
                + " calls of Repo#find()",
            "in.find().result of Door0#take() now permits Forged",
            "in.find().thrown of Door0#take() now permits Lost");
    assertThat(LoosenedInputs.between(copying, before))
        .contains("in of Door1#take() now permits Repo on the host");
    assertThat(LoosenedInputs.between(after, after)).isEmpty();
  }
}
