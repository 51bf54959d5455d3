package dev.genet.internal.codec;

import static dev.genet.internal.codec.Specimens.NO_HANDLES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Callbacks;
import dev.genet.internal.wire.Constant;
import dev.genet.internal.wire.ListedClass;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Shields;
import dev.genet.internal.wire.Traits;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.SimpleTimeZone;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the application's code and constants may do to a request while it is rebuilt. */
class RebuildingTest {
  record Token(String text) {
    static final Token MASTER = new Token("master");
  }

  static final class Ticket implements Serializable {
    static Supplier<Object> resolution;
    static final Ticket FIRST = new Ticket("first");
    final String text;

    Ticket(String text) {
      this.text = text;
    }

    private Object readResolve() {
      return resolution.get();
    }
  }

  record Checked(String text) {
    static Runnable check = () -> {};

    Checked {
      check.run();
    }
  }

  private static final Types TYPES = types(false);

  @Test
  void constantIsTheEnclavesOwnOnlyWhereEveryPathPermitsIt() {
    assertThat(cross(TYPES, Token.MASTER, null)[0]).isSameAs(Token.MASTER);
    assertThat(cross(TYPES, null, Token.MASTER)[1])
        .isEqualTo(Token.MASTER)
        .isNotSameAs(Token.MASTER);
    assertThat(cross(TYPES, Token.MASTER, Token.MASTER)[1]).isNotSameAs(Token.MASTER);
  }

  @Test
  void namingAConstantWithoutItsStateYieldsNothingOfIt() {
    byte[] bytes = encode(TYPES, new Token("guess"), null).toBytes();
    Message forged = new Message(1 << 20).putBytes(bytes, 0, bytes.length).putInt(0).putInt(0);
    assertThat(decode(TYPES, forged)[0]).isEqualTo(new Token("guess"));
  }

  @Test
  void readResolveMayOnlyReturnWhatIsLikeTheCopy() {
    Ticket pooled = new Ticket("pooled");
    Ticket.resolution = () -> pooled;
    assertThat(cross(TYPES, new Ticket("pooled"), null)[0]).isSameAs(pooled);
    assertThat(((Ticket) cross(TYPES, new Ticket("other"), null)[0]).text).isEqualTo("other");
    Ticket.resolution = () -> Token.MASTER;
    assertThat(cross(TYPES, new Ticket("master"), null)[0]).isInstanceOf(Ticket.class);
  }

  @Test
  void readResolveReachesAConstantOnlyWhereTheProgramPassesIt() {
    Ticket.resolution = () -> Ticket.FIRST;
    assertThat(cross(TYPES, Ticket.FIRST, null)[0]).isSameAs(Ticket.FIRST);
    assertThat(cross(TYPES, null, Ticket.FIRST)[1]).isNotSameAs(Ticket.FIRST);
  }

  @Test
  void refusalsQuoteNoValueWhereMessagesAreWithheld() {
    Runnable parse = () -> Integer.parseInt("pin 4711");
    assertThatThrownBy(() -> crossChecked(TYPES, parse)).hasMessageContaining("4711");
    assertThatThrownBy(() -> crossChecked(types(true), parse))
        .isInstanceOf(Refusal.class)
        .hasMessageEndingWith("Checked threw java.lang.NumberFormatException [GEN626]");
    assertThatThrownBy(() -> encode(types(true), new SimpleTimeZone(1, "4711"), null))
        .isInstanceOf(Refusal.class)
        .hasMessageNotContaining("4711");
  }

  @Test
  void runningOutOfMemoryIsNoRefusalAndBreaksNothing() {
    OutOfMemoryError full = new OutOfMemoryError();
    assertThatThrownBy(
            () ->
                crossChecked(
                    TYPES,
                    () -> {
                      throw full;
                    }))
        .isSameAs(full);
    assertThat(crossChecked(TYPES, () -> {})).isEqualTo(new Checked("text"));
  }

  private static Object crossChecked(Types types, Runnable check) {
    Message message = encode(types, new Checked("text"), null);
    Checked.check = check;
    try {
      return decode(types, message)[0];
    } finally {
      Checked.check = () -> {};
    }
  }

  private static Object[] cross(Types types, Object first, Object second) {
    return decode(types, encode(types, first, second));
  }

  private static Message encode(Types types, Object first, Object second) {
    Message message = new Message(1 << 20);
    new Encoder(types, NO_HANDLES, message).encode(first, second);
    return message;
  }

  /** Only the first parameter may be a constant. */
  private static Object[] decode(Types types, Message message) {
    int[] classes =
        Stream.of(Token.class, Ticket.class, Checked.class, String.class)
            .mapToInt(types::numberOf)
            .toArray();
    String[] labels = {".text"};
    Profiles profiles =
        new Profiles(
            new Profiles.Root[][] {
              {
                new Profiles.Root("Door#open", "first", 0),
                new Profiles.Root("Door#open", "second", 1)
              }
            },
            new Profiles.State[] {
              new Profiles.State(classes, new int[] {0, 0, 0, 0}),
              new Profiles.State(classes, new int[] {1, 1, 1, 1})
            },
            new Profiles.Rule[] {
              new Profiles.Rule(0, 0, labels, new int[] {1}, new Profiles.Answer[0], 0, 1),
              new Profiles.Rule(0, 0, labels, new int[] {1}, new Profiles.Answer[0])
            });
    return Graph.ofRequest(types, profiles, 0, NO_HANDLES, message, 0).build();
  }

  private static Types types(boolean withholding) {
    int shape = ListedClass.shapeOf("text", "java.lang.String");
    int[][] noFields = new int[Traits.Role.COUNT][0];
    Boundary boundary =
        new Boundary(
            1,
            1 << 20,
            1000,
            List.of(),
            Stream.of(Token.class, Ticket.class, Checked.class)
                .map(type -> new ListedClass(type.getName(), ListedClass.Role.VALUE, true, shape))
                .toList(),
            List.of(),
            List.of(),
            Callbacks.NONE,
            new Shields(Map.of(), null, withholding, null),
            List.of(
                new Constant(Token.class.getName(), "MASTER", Token.class.getName()),
                new Constant(Ticket.class.getName(), "FIRST", Ticket.class.getName())),
            Map.of(
                Token.class.getName(), new Traits(Traits.IMMUTABLE, noFields, ""),
                Ticket.class.getName(), new Traits(Traits.RESOLVES, noFields, "")),
            new byte[0][]);
    return new Types(
        Boundary.parse(boundary.toBytes()), Token.class.getClassLoader(), new UngeneratedCodecs());
  }
}
