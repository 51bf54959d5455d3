package dev.genet.internal.codec;

import static dev.genet.internal.codec.CallbackSpecimens.RULE_OF_REPO;
import static dev.genet.internal.codec.CallbackSpecimens.STRICT_RULE_OF_REPO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.codec.CallbackSpecimens.Intruder;
import dev.genet.internal.codec.CallbackSpecimens.Log;
import dev.genet.internal.codec.CallbackSpecimens.LogStub;
import dev.genet.internal.codec.CallbackSpecimens.Note;
import dev.genet.internal.codec.CallbackSpecimens.RepoStub;
import dev.genet.internal.codec.Specimens.Pair;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The host's answers, along {@link CallbackSpecimens#PROFILES}. */
class AnswerCheckTest {
  /** A host that only changes the first argument. */
  private static <T> BiFunction<T, Object, Object> changing(Consumer<T> change) {
    return (open, closed) -> {
      change.accept(open);
      return null;
    };
  }

  private static <A, B> Object exchange(A open, B closed, BiFunction<A, B, Object> host) {
    OpenCall call = new OpenCall(open, closed);
    return call.take(call.answerOf(host), RULE_OF_REPO);
  }

  @Test
  void permittedChangeIsAppliedAndTheResultMayBeAnArgument() {
    Note open = new Note(1);
    Note closed = new Note(2);

    assertThat(exchange(open, closed, (first, second) -> first.load = second)).isSameAs(closed);
    assertThat(open.load).isSameAs(closed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "rank", "owner"})
  void otherFieldIsRefusedBeforeAnythingIsApplied(String name) throws ReflectiveOperationException {
    Field field = Note.class.getDeclaredField(name);
    field.setAccessible(true);
    List<Note> notes = List.of(new Note(1), new Note(2));
    byte[] before = CallbackSpecimens.encode(notes);
    Consumer<List<Note>> change =
        copies -> {
          copies.forEach(copy -> copy.load = "permitted");
          try {
            field.set(copies.get(1), 5);
          } catch (IllegalAccessException e) {
            throw new LinkageError(name, e);
          }
        };

    assertThatThrownBy(() -> exchange(notes, null, changing(change)))
        .hasMessageContainingAll("Note in arg0", "(the field " + name + ")", "GEN606");
    assertThat(CallbackSpecimens.encode(notes)).isEqualTo(before);
  }

  @Test
  void closedArgumentStaysClosedWhereverTheHostPutsIt() {
    Note open = new Note(1);
    int[] closed = {0};

    assertThatThrownBy(
            () ->
                exchange(
                    open,
                    closed,
                    (first, second) -> {
                      second[0] = 1;
                      first.load = second;
                      return second;
                    }))
        .hasMessageContaining("it changes a int[] in arg1");
    assertThat(closed).containsExactly(0);
    assertThat(open.load).isNull();
  }

  static Stream<List<Object>> viewed() {
    return Stream.of(new ArrayList<>(List.of(new Note(1))), Arrays.asList(new Note(1)));
  }

  @ParameterizedTest
  @MethodSource("viewed")
  @SuppressWarnings("unchecked")
  void viewOpensItsElementsButNotTheListBehindIt(List<Object> behind) {
    List<Object> view = Collections.unmodifiableList(behind);
    Note note = (Note) behind.get(0);
    exchange(view, null, changing(copy -> ((Note) copy.get(0)).load = "permitted"));
    assertThat(note.load).isEqualTo("permitted");

    Consumer<List<Object>> around =
        copy -> ((List<Object>) Probes.wrappedBy(copy, List.class)).set(0, "forged");
    assertThatThrownBy(() -> exchange(view, null, changing(around)))
        .hasMessageContaining("behind an unmodifiable view");
    assertThat(behind).containsExactly(note);
  }

  @Test
  void classOutsideTheProfileIsNeverMade() {
    OpenCall call = new OpenCall(new Note(1), null);
    Message answer = call.answerOf(changing((Note note) -> note.load = List.of(new Intruder())));
    int made = Intruder.made;

    assertThatThrownBy(() -> call.take(answer, RULE_OF_REPO))
        .hasMessageStartingWith("open[*][*] is a " + Intruder.class.getName());
    assertThat(Intruder.made).isEqualTo(made);
    assertThatThrownBy(() -> exchange(null, null, (open, closed) -> new LogStub()))
        .hasMessageStartingWith("result is a " + Log.class.getName() + " that stays on the host");
  }

  @Test
  void enclavesOwnObjectMustFitThePathOnWhichItComesBack() {
    assertThatThrownBy(() -> exchange(null, List.of(new Intruder()), (open, closed) -> closed))
        .hasMessageStartingWith("result[*] is a " + Intruder.class.getName());
  }

  @Test
  void answerMustPassEachRuleOfItsStubAndPassesThemOn() {
    OpenCall call = new OpenCall(new Note(1), null);
    Message pair = call.answerOf((open, closed) -> new Pair(1, 2));
    assertThat(call.take(pair, RULE_OF_REPO)).isEqualTo(new Pair(1, 2));
    assertThatThrownBy(() -> call.take(pair, RULE_OF_REPO, STRICT_RULE_OF_REPO))
        .hasMessageStartingWith("result is a " + Pair.class.getName());

    Message stub = call.answerOf((open, closed) -> new RepoStub());
    assertThat(((RepoStub) call.take(stub, RULE_OF_REPO, STRICT_RULE_OF_REPO)).rules)
        .containsExactly(RULE_OF_REPO, STRICT_RULE_OF_REPO);
  }

  @Test
  void checksByManyRulesCountAgainstTheBudget() {
    OpenCall call = new OpenCall(new Note(1), null);
    Message answer =
        call.answerOf((open, closed) -> Stream.generate(() -> new int[0]).limit(20_000).toList());

    assertThat((List<?>) call.take(answer, RULE_OF_REPO, STRICT_RULE_OF_REPO)).hasSize(20_000);
    assertThatThrownBy(
            () -> call.take(answer, IntStream.range(0, 200).map(any -> RULE_OF_REPO).toArray()))
        .hasMessageContaining("GEN624");
  }

  @Test
  void largeAnswerNeedNotReferToItsCall() {
    assertThat((byte[]) exchange(new Note(1), null, (open, closed) -> new byte[1 << 17]))
        .hasSize(1 << 17);
  }

  @Test
  void newSetMayHoldTheEnclavesOwnObjects() {
    Note note = new Note(1);

    assertThat(exchange(note, "text", (open, closed) -> new HashSet<>(List.of(open, closed))))
        .isEqualTo(Set.of(note, "text"));
  }

  /** Small to send, but hashing it visits 2^60 lists. */
  private static Object exploding() {
    Object nested = List.of();
    for (int depth = 0; depth < 60; depth++) {
      nested = List.of(nested, nested);
    }
    return nested;
  }

  static Stream<Map<Object, Object>> maps() {
    return Stream.of(new HashMap<>(), new Specimens.Bag());
  }

  @ParameterizedTest
  @MethodSource("maps")
  void keyThatIsAddedToTheEnclavesMapCountsAgainstTheBudget(Map<Object, Object> map) {
    Consumer<Map<Object, Object>> change =
        copy -> {
          List<Object> key = new ArrayList<>();
          copy.put(key, 1);
          key.add(exploding());
        };

    assertThatThrownBy(() -> exchange(map, null, changing(change)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("would take too long");
    assertThat(map).isEmpty();
  }

  @Test
  void keyThatIsChangedInTheEnclavesSetCountsAgainstTheBudget() {
    Set<List<Object>> set = new HashSet<>(Set.of(new ArrayList<>()));

    assertThatThrownBy(
            () -> exchange(set, null, changing(copy -> copy.iterator().next().add(exploding()))))
        .hasMessageContaining("would take too long");
  }
}
