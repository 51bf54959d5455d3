package dev.genet.internal.codec;

import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Callbacks;
import dev.genet.internal.wire.ListedClass;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Shields;
import java.io.IOException;
import java.net.URISyntaxException;
import java.time.DayOfWeek;
import java.util.HashMap;
import java.util.List;

/** A boundary with a class of each kind, for tests of the codec alone. */
final class Specimens {
  static final class Cell {
    long number;
    Object left;
    Object right;
  }

  record Pair(Object first, Object second) {}

  static final class Fault extends IOException {
    int code;
  }

  static final class Bag extends HashMap<Object, Object> {}

  static final Types TYPES =
      new Types(
          new Boundary(
              1,
              1 << 24,
              1_000_000,
              List.of(),
              List.of(
                  new ListedClass("java.lang.Object", ListedClass.Role.NAME_ONLY, false, 0),
                  listed(Cell.class),
                  listed(Pair.class),
                  listed(Fault.class),
                  listed(Bag.class),
                  listed(DayOfWeek.class),
                  listed(URISyntaxException.class)),
              List.of(),
              List.of(),
              Callbacks.NONE,
              Shields.NONE),
          Cell.class.getClassLoader());

  static final Handles NO_HANDLES =
      new Handles() {
        @Override
        public long numberOf(Object entryObject) {
          throw new AssertionError();
        }

        @Override
        public Object objectOf(long number, Class<?> entryClass) {
          throw new AssertionError();
        }
      };

  private Specimens() {}

  static Message encode(Object root) {
    Message message = new Message(1 << 24);
    new Encoder(TYPES, NO_HANDLES, message).encode(new Object[] {root});
    return message;
  }

  static Object decode(Message message) {
    return Graph.ofRequest(TYPES, NO_HANDLES, message, 0).build()[0];
  }

  private static ListedClass listed(Class<?> type) {
    int shape =
        Fields.of(type).stream()
            .mapToInt(f -> ListedClass.shapeOf(f.getName(), f.getType().getTypeName()))
            .sum();
    return new ListedClass(type.getName(), ListedClass.Role.VALUE, true, shape);
  }
}
