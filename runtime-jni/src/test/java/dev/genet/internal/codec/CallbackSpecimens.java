package dev.genet.internal.codec;

import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Callbacks;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.ListedClass;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Shields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A boundary with two stubs, for tests of calls to the host and of their answers. */
public final class CallbackSpecimens {
  /** The host may change {@code open}, but not {@code closed}. */
  public interface Repo {
    Object exchange(Object open, Object closed);

    int count(int from);
  }

  public interface Log {
    void write(String line);
  }

  static final class RepoStub {
    final List<Integer> rules = new ArrayList<>();
  }

  static final class LogStub {}

  /** The host may assign {@code load}, and no other field. */
  static final class Note {
    final long id;
    int rank;
    Object load;
    Object owner = "owner";

    Note(long id) {
      this.id = id;
    }
  }

  /** The table lists it, but no profile does. */
  record Intruder() {
    static int made;

    Intruder {
      made++;
    }
  }

  /** Two rules of the first stub. By the second, its result cannot be a {@code Pair}. */
  public static final int RULE_OF_REPO = 1;

  public static final int STRICT_RULE_OF_REPO = 2;
  public static final int RULE_OF_LOG = 3;

  public static final Boundary BOUNDARY =
      new Boundary(
          1,
          1 << 24,
          1_000_000,
          List.of(),
          List.of(
              new ListedClass("java.lang.Object", ListedClass.Role.NAME_ONLY, false, 0),
              Specimens.listed(Note.class),
              Specimens.listed(Specimens.Pair.class),
              Specimens.listed(Specimens.Bag.class),
              Specimens.listed(Intruder.class),
              new ListedClass(RepoStub.class.getName(), ListedClass.Role.STUB, true, 0),
              new ListedClass(LogStub.class.getName(), ListedClass.Role.STUB, true, 0)),
          List.of(),
          List.of(),
          new Callbacks(
              List.of(),
              List.of(
                  method(
                      Repo.class,
                      "exchange",
                      "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"),
                  method(Repo.class, "count", "(I)I"),
                  method(Log.class, "write", "(Ljava/lang/String;)V")),
              List.of(stub(RepoStub.class, Repo.class, 0, 1), stub(LogStub.class, Log.class, 2)),
              ""),
          new Shields(Map.of(), null, false, null),
          List.of(),
          Map.of(),
          new byte[0][]);

  public static final Types TYPES =
      new Types(BOUNDARY, Note.class.getClassLoader(), new UngeneratedCodecs());
  public static final Profiles PROFILES = profiles();

  private CallbackSpecimens() {}

  /** As the roots of a call, whose first is in the place of the receiver. */
  public static byte[] encode(Object... roots) {
    Message message = new Message(1 << 24);
    new Encoder(TYPES, Specimens.NO_HANDLES, message).encode(roots);
    return message.toBytes();
  }

  private static EntryMethod method(Class<?> owner, String name, String descriptor) {
    return new EntryMethod(owner.getName(), name, descriptor, EntryMethod.Kind.VIRTUAL);
  }

  private static Callbacks.Stub stub(Class<?> stub, Class<?> type, int... methods) {
    return new Callbacks.Stub(stub.getName(), new String[] {type.getName()}, methods);
  }

  /** State 0 is wide, 1 lacks the {@code Pair}, and only 2 has the second stub. */
  private static Profiles profiles() {
    SortedMap<Integer, Integer> rules = new TreeMap<>(Map.of(Profiles.ANY_ARRAY, 0));
    JdkCodecs.all().forEach(value -> rules.put(value.number, 0));
    List.of(Note.class, Specimens.Pair.class, Specimens.Bag.class)
        .forEach(type -> rules.put(TYPES.numberOf(type), 0));
    rules.put(TYPES.numberOf(RepoStub.class), RULE_OF_REPO);
    Profiles.State wide = Specimens.state(rules);
    rules.remove(TYPES.numberOf(Specimens.Pair.class));
    rules.put(TYPES.numberOf(RepoStub.class), STRICT_RULE_OF_REPO);
    Profiles.State log =
        Specimens.state(new TreeMap<>(Map.of(TYPES.numberOf(LogStub.class), RULE_OF_LOG)));
    return new Profiles(
        new Profiles.Root[0][],
        new Profiles.State[] {wide, Specimens.state(rules), log},
        new Profiles.Rule[] {
          new Profiles.Rule(0, 1, new String[] {"[*]"}, new int[] {0}, new Profiles.Answer[0]),
          ruleOfRepo(0),
          ruleOfRepo(1),
          new Profiles.Rule(0, 0, new String[0], new int[0], new Profiles.Answer[] {nothing()})
        });
  }

  private static Profiles.Rule ruleOfRepo(int stateOfResult) {
    Profiles.Answer exchange =
        new Profiles.Answer(
            new int[] {0, 1, 2, Profiles.Answer.NOTHING},
            new int[0],
            new String[] {Note.class.getName() + "#load"});
    return new Profiles.Rule(
        0,
        0,
        new String[] {".exchange().result", ".exchange().thrown", ".exchange().open"},
        new int[] {stateOfResult, 0, 0},
        new Profiles.Answer[] {exchange, nothing()});
  }

  private static Profiles.Answer nothing() {
    int none = Profiles.Answer.NOTHING;
    return new Profiles.Answer(new int[] {none, none, none}, new int[0], new String[0]);
  }
}
