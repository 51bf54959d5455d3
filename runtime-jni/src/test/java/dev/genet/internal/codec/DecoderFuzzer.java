package dev.genet.internal.codec;

import static dev.genet.internal.codec.CallbackSpecimens.RULE_OF_REPO;
import static dev.genet.internal.codec.CallbackSpecimens.STRICT_RULE_OF_REPO;

import dev.genet.internal.codec.CallbackSpecimens.Intruder;
import dev.genet.internal.codec.CallbackSpecimens.Note;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Jazzer's target: whatever the bytes, a request or an answer ends in a result or a refusal, and an
 * answer does only what its rules permit. The first byte says what the others are.
 */
public final class DecoderFuzzer {
  static final int REQUEST = 0;
  static final int ANSWER = 1;
  static final int ANSWER_BY_TWO_RULES = 2;

  /** The enclave's objects in a call of the host. */
  static final class Arguments {
    private final Note note = new Note(1);
    private final List<Object> viewed = new ArrayList<>(List.of("viewed"));
    private final List<Object> closed =
        OpenCall.argument(new Note(2), new ArrayList<>(List.of("also")));
    final OpenCall call = new OpenCall(OpenCall.argument(note, viewed), closed);

    byte[] outOfReach() {
      return CallbackSpecimens.encode(closed, viewed, note.id, note.rank, note.owner);
    }
  }

  private DecoderFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    if (bytes.length == 0) {
      return;
    }
    Message message = new Message(1 << 24).putBytes(bytes, 1, bytes.length - 1);
    int kind = Math.floorMod(bytes[0], ANSWER_BY_TWO_RULES + 1);
    try {
      if (kind == REQUEST) {
        takeRequest(message);
      } else {
        takeAnswer(message, kind == ANSWER_BY_TWO_RULES);
      }
    } catch (Refusal clean) {
      require(clean.getMessage() != null, "a refusal without a reason");
    }
  }

  private static void takeRequest(Message message) {
    Graph input = Specimens.check(message);
    new Encoder(Specimens.TYPES, Specimens.NO_HANDLES, new Message(1 << 24))
        .replyingTo(input)
        .encode(input.build());
  }

  private static void takeAnswer(Message message, boolean strict) {
    Arguments arguments = new Arguments();
    byte[] before = arguments.outOfReach();
    int intruders = Intruder.made;
    try {
      Object result =
          strict
              ? arguments.call.take(message, RULE_OF_REPO, STRICT_RULE_OF_REPO)
              : arguments.call.take(message, RULE_OF_REPO);
      require(!(strict && result instanceof Specimens.Pair), "a rule was ignored");
    } finally {
      require(Intruder.made == intruders, "a class outside the profile was instantiated");
      require(Arrays.equals(arguments.outOfReach(), before), "the host changed what it may not");
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new AssertionError(otherwise);
    }
  }
}
