package dev.genet.internal.codec;

import static dev.genet.internal.codec.CallbackSpecimens.PROFILES;
import static dev.genet.internal.codec.CallbackSpecimens.TYPES;

import dev.genet.internal.codec.CallbackSpecimens.Note;
import dev.genet.internal.codec.CallbackSpecimens.RepoStub;
import dev.genet.internal.wire.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** A call of {@link CallbackSpecimens.Repo#exchange} that waits for its answer. */
final class OpenCall implements Handles {
  private final Map<Long, RepoStub> stubs = new HashMap<>();
  private final Encoder sent = new Encoder(TYPES, this, new Message(1 << 24));

  OpenCall(Object open, Object closed) {
    sent.encode(null, open, closed);
  }

  /** What a host sends that does this with its copies of the arguments. */
  @SuppressWarnings("unchecked")
  <A, B> Message answerOf(BiFunction<A, B, Object> host) {
    Graph call = Graph.ofCallback(TYPES, this, sent.out, 0);
    Object[] copies = call.build();
    Object result = host.apply((A) copies[1], (B) copies[2]);
    Message answer = new Message(1 << 24);
    new Encoder(TYPES, this, answer).replyingTo(call).encode(new Object[] {result});
    return answer;
  }

  /** Returns the result. The stub has entered by each of the rules. */
  Object take(Message answer, int... rules) {
    List<Expected> expected =
        IntStream.of(rules)
            .mapToObj(
                rule ->
                    new Expected(
                        TYPES.boundary.callbacks.methods.get(0),
                        PROFILES.rules[rule],
                        0,
                        false,
                        null))
            .toList();
    return Graph.ofAnswer(TYPES, PROFILES, expected, this, answer, 0, sent).build()[0];
  }

  /** A note, a map, an array and a view of {@code viewed}. */
  static List<Object> argument(Note note, List<Object> viewed) {
    return new ArrayList<>(
        List.of(
            note,
            new HashMap<>(Map.of("key", 1)),
            new int[2],
            Collections.unmodifiableList(viewed)));
  }

  @Override
  public long numberOfCallback(Object callback, int stub, int rule) {
    return 7;
  }

  @Override
  public Object callbackOf(long number, int stub, int rule) {
    if (stub != 0) {
      throw new AssertionError("No answer may have that stub");
    }
    RepoStub made = stubs.computeIfAbsent(number, first -> new RepoStub());
    made.rules.add(rule);
    return made;
  }

  @Override
  public long numberOf(Object entryObject) {
    throw new AssertionError();
  }

  @Override
  public Object objectOf(long number, Class<?> entryClass) {
    throw new AssertionError();
  }
}
