package dev.genet.internal.typecheck.heap;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the JDK's methods do with their operands, by their contracts. A method that is not listed
 * may do anything. The <i>subject</i> of a call is its first operand, which is the receiver if it
 * has one.
 */
final class JdkMethods {
  enum Behaviour {
    NOTHING,
    /** Reads all operands, and may compare or hash them. */
    COMPARES,
    /** Reads all operands, and may turn them into text. */
    PRINTS,
    /** As {@link #PRINTS} for the arguments, which it adds to its subject and does not keep. */
    APPENDS,
    /** Returns its subject, or a view of it. */
    VIEWS,
    ENTRIES,
    /** Reads the subject, and may return an element. */
    GETS,
    /** As {@link #GETS}, or returns what its last argument supplies. */
    GETS_OR,
    /** Puts its arguments, or what they hold or supply, into the subject. */
    PUTS,
    SETS,
    REMOVES,
    CLEARS,
    /** Makes a container of its operands, or of what they hold or supply. */
    COPIES,
    /** Makes a container of what a function returns for each element. */
    MAPS,
    TO_ARRAY,
    ARRAY_COPY,
    /** Makes an object that reads and writes through its array. */
    WRAPS,
    /** Writes into its array, and moves on in the subject. */
    FILLS,
    /** Moves on in the subject, but leaves what backs that alone. */
    MOVES,
    BACKING_ARRAY,
    /** Runs a function on another thread. */
    SPAWNS,
    /** Runs its last argument, and returns what that does. */
    RUNS,
    /** Gives a scoped value, which is its last but one argument, the last as its content. */
    BINDS,
    LOCKS,
    UNLOCKS,
    WAITS,
    NOTIFIES
  }

  private record Row(Pattern owner, Pattern method, Behaviour behaviour) {}

  private static final String CONTAINERS =
      "java/util/(Collection|Map|Map\\$Entry|Iterator|Enumeration|Optional(Int|Long|Double)?)"
          + "|java/lang/Iterable";
  private static final String CELLS =
      "java/util/concurrent/atomic/(Atomic(Boolean|Integer|Long|Reference)(Array)?|(Long|Double)Adder)"
          + "|java/lang/ThreadLocal";
  private static final String STREAMS = "java/util/stream/BaseStream";
  private static final String TEXTS = "java/lang/AbstractStringBuilder";
  private static final String BUFFERS = "java/nio/Buffer";
  private static final String HELPERS = "java/util/(Arrays|Collections|Objects)";
  private static final String CRYPTO =
      "java/security/(MessageDigest|Signature)|javax/crypto/(Mac|Cipher)";

  /** The first row that matches counts. An owner stands for its subtypes too. */
  private static final List<Row> ROWS =
      List.of(
          row("java/lang/Object", "getClass", Behaviour.NOTHING),
          row("java/lang/Object", "wait", Behaviour.WAITS),
          row("java/lang/Object", "notify(All)?", Behaviour.NOTIFIES),
          row("java/lang/(Enum|Record)", "<init>|name|ordinal|compareTo", Behaviour.NOTHING),
          row(
              "java/lang/(System|Class|Thread)",
              "identityHashCode|isInstance|holdsLock",
              Behaviour.NOTHING),
          row("java/lang/(Object|Comparable)", "equals|hashCode|compareTo", Behaviour.COMPARES),
          row("java/lang/Object", "toString", Behaviour.PRINTS),
          row("java/lang/System", "arraycopy", Behaviour.ARRAY_COPY),
          row("java/util/concurrent/locks/Lock", "lock.*|tryLock", Behaviour.LOCKS),
          row("java/util/concurrent/locks/Lock", "unlock", Behaviour.UNLOCKS),
          row("java/lang/Thread", "<init>", Behaviour.COPIES),
          row("java/lang/Thread\\$Builder", "unstarted", Behaviour.COPIES),
          row(
              "java/lang/(Thread|Thread\\$Builder|Runtime)",
              "start|startVirtualThread|addShutdownHook",
              Behaviour.SPAWNS),
          row("java/lang/ScopedValue(\\$Carrier)?", "where", Behaviour.BINDS),
          row("java/lang/ScopedValue\\$Carrier", "run|call", Behaviour.RUNS),
          row("java/lang/ScopedValue", "newInstance", Behaviour.COPIES),
          row("java/lang/ScopedValue", "orElse", Behaviour.GETS_OR),
          row("java/lang/ScopedValue", "get|isBound|orElseThrow", Behaviour.GETS),
          row(
              "java/util/(Timer|concurrent/(Executor|CompletableFuture))",
              "execute|submit|schedule.*|(run|supply)Async",
              Behaviour.SPAWNS),
          row("java/util/concurrent/CountDownLatch", "countDown", Behaviour.PUTS),

          // Containers.
          row(
              CONTAINERS,
              "(list|descending)?[iI]terator|subList|keySet|values|elements|keys|reversed|sequenced(KeySet|Values)",
              Behaviour.VIEWS),
          row(CONTAINERS, "entrySet|sequencedEntrySet", Behaviour.ENTRIES),
          row(CONTAINERS, "getOrDefault|orElse(Get)?", Behaviour.GETS_OR),
          row(
              CONTAINERS,
              "size|isEmpty|isPresent|ifPresent|contains.*|(lastI|i)ndexOf|get(First|Last|Key|Value|As.*)?|element|peek.*|(first|last|floor|ceiling|lower|higher)(Key)?|has.*|next.*|previous.*|forEach(Remaining)?|orElseThrow",
              Behaviour.GETS),
          row(
              CONTAINERS,
              "add.*|put.*|offer.*|push|set|setValue|replace.*|compute.*|merge|sort",
              Behaviour.PUTS),
          row(CONTAINERS, "remove.*|retainAll|poll(First|Last)?|pop|take.*", Behaviour.REMOVES),
          row(CONTAINERS, "clear", Behaviour.CLEARS),
          row("java/util/Properties", "getProperty", Behaviour.GETS),
          row("java/util/Properties", "setProperty", Behaviour.PUTS),
          row(CONTAINERS + "|" + STREAMS, "toArray\\(\\[.*", Behaviour.TO_ARRAY),
          row(CONTAINERS + "|" + STREAMS, "map|mapTo(Obj|Int|Long|Double)", Behaviour.MAPS),
          row(
              CONTAINERS,
              "<init>|clone|of|ofNullable|copyOf|entry|empty|newKeySet|filter|(parallelS|s)tream|toArray\\(\\).*",
              Behaviour.COPIES),
          row(
              STREAMS,
              "of|range.*|concat|filter|peek|limit|skip|distinct|sorted|boxed|parallel|sequential|find(First|Any)|min|max|toList|collect\\(Ljava/util/stream/Collector;.*|toArray\\(\\).*",
              Behaviour.COPIES),
          row(STREAMS, "forEach.*|(any|all|none)Match|count|sum|average", Behaviour.GETS),
          row(
              "java/util/stream/Collectors",
              "to(Unmodifiable)?(List|Set)|joining|counting",
              Behaviour.COPIES),
          row(HELPERS, "asList|(unmodifiable|synchronized)[A-Z].*|requireNonNull", Behaviour.VIEWS),
          row(HELPERS, "copyOf(Range)?|stream|singleton.*|empty.*|nCopies", Behaviour.COPIES),
          row(HELPERS, "min|max", Behaviour.GETS),
          row(
              HELPERS,
              "deep(Equals|HashCode)|hash|compare.*|mismatch|binarySearch|isNull|nonNull|check(From.*)?Index.*|frequency",
              Behaviour.COMPARES),
          row(HELPERS, "deepToString", Behaviour.PRINTS),
          row(
              HELPERS,
              "fill|sort|parallelSort|setAll|addAll|reverse|swap|rotate|shuffle",
              Behaviour.PUTS),
          row("java/lang/Object", "clone", Behaviour.COPIES),

          // Values that can change.
          row(CELLS, "<init>|withInitial", Behaviour.COPIES),
          row(CELLS, "get(Plain|Acquire|Opaque)?|length|sum|.*Value", Behaviour.GETS),
          row(CELLS, "(set|lazySet)\\((L[^;]*;|[IJZ])\\)V", Behaviour.SETS),
          row(CELLS, "remove|reset", Behaviour.CLEARS),
          row(
              CELLS,
              "set|lazySet|getAnd.*|.*AndGet|compareAnd.*|add|increment|decrement|accumulate",
              Behaviour.PUTS),
          row(TEXTS + "|java/lang/String", "getChars|getBytes\\(II.*", Behaviour.FILLS),
          row(TEXTS, "setLength", Behaviour.CLEARS),
          row(TEXTS, "append.*|insert|delete.*|replace|reverse|setCharAt", Behaviour.APPENDS),
          row(
              "java/lang/CharSequence",
              "<init>|length|isEmpty|charAt|substring|(lastI|i)ndexOf",
              Behaviour.PRINTS),
          row(
              "java/util/(BitSet|Date|Calendar)",
              "set.*|add|roll|clear|flip|and|andNot|or|xor",
              Behaviour.APPENDS),
          row(
              "java/util/(BitSet|Date)",
              "<init>|get.*|before|after|to.*|next.*|length|size|isEmpty|cardinality|intersects|valueOf",
              Behaviour.PRINTS),
          row(BUFFERS, "wrap", Behaviour.WRAPS),
          row(BUFFERS, "array", Behaviour.BACKING_ARRAY),
          row(
              BUFFERS,
              "(remaining|hasRemaining|capacity|position|limit|hasArray|arrayOffset)\\(\\).*|get\\w*\\(I\\).*|allocate.*",
              Behaviour.PRINTS),
          row(BUFFERS, "get\\(I?\\[.*", Behaviour.FILLS),
          row(
              BUFFERS,
              "get\\w*|position|limit|flip|rewind|clear|mark|reset|order",
              Behaviour.MOVES),
          row(BUFFERS, "put\\w*\\([^L]*\\).*", Behaviour.APPENDS),
          row("java/io/ByteArrayInputStream", "<init>", Behaviour.WRAPS),
          row(
              "java/io/ByteArrayOutputStream",
              "write(Bytes)?|toByteArray|size|<init>",
              Behaviour.PRINTS),
          row("java/io/(InputStream|Reader|DataInput)", "read\\w*\\(\\[.*", Behaviour.FILLS),
          row("java/util/(Splittable)?Random", "nextBytes", Behaviour.FILLS),
          row("java/util/(Splittable)?Random", "next.*", Behaviour.MOVES),

          // What only reads. A buffer among the arguments would be moved.
          row(
              "java/lang/(String|Boolean|Number)",
              "<init>|valueOf|copyValueOf|format.*|join|contains|contentEquals|replace|parse.*|.*Value",
              Behaviour.PRINTS),
          row("java/text/MessageFormat", "format\\(Ljava/lang/String;.*", Behaviour.PRINTS),
          row("java/io/Print(Stream|Writer)", "print.*|format", Behaviour.PRINTS),
          row("java/util/regex/Pattern", "matcher|matches|split", Behaviour.PRINTS),
          row(
              "java/util/(Base64\\$(En|De)coder|HexFormat|UUID|zip/Checksum)",
              "((en|de)code(ToString)?|formatHex|nameUUIDFromBytes|update)\\(\\[BI*\\).*",
              Behaviour.PRINTS),
          row(
              CRYPTO,
              "(update(AAD)?|digest|doFinal|verify|isEqual)\\(\\[B(II)?\\)(V|Z|\\[B)|isEqual|init(Sign|Verify)?",
              Behaviour.PRINTS),
          row(
              "javax/crypto/spec/.*|java/security/spec/.*EncodedKeySpec",
              "<init>\\((\\[[BC]|I|Ljava/lang/String;)*\\)V",
              Behaviour.PRINTS),
          row(
              "java/security/(Key|cert/Certificate)",
              "get(Encoded|Algorithm|Format|Modulus|PublicKey)",
              Behaviour.PRINTS));

  private static final Pattern WITHOUT_CALLBACKS =
      Pattern.compile(
          "java/lang/(Object|Enum|Record|Comparable|Cloneable|constant/.*)|java/io/Serializable");

  /** By name, since it is the same for every program. */
  private static final Map<String, Optional<Behaviour>> KNOWN = new ConcurrentHashMap<>();

  private static final Map<ClassInfo, Boolean> OVERRIDING =
      Collections.synchronizedMap(new WeakHashMap<>());

  private JdkMethods() {}

  /** A method's pattern is for its name, or for its name and descriptor. */
  private static Row row(String owner, String method, Behaviour behaviour) {
    return new Row(Pattern.compile(owner), Pattern.compile(method), behaviour);
  }

  /** Null if it may do anything. */
  static @Nullable Behaviour behaviourOf(MethodInfo method) {
    return KNOWN
        .computeIfAbsent(method.owner().name() + '.' + method.signature(), key -> find(method))
        .orElse(null);
  }

  private static Optional<Behaviour> find(MethodInfo method) {
    if (method.isConstructor() && method.owner().node().superName == null) {
      return Optional.of(Behaviour.NOTHING);
    } else if (!method.owner().name().startsWith("java")) {
      return Optional.empty();
    }
    for (Row row : ROWS) {
      if ((row.method.matcher(method.name()).matches()
              || (row.method.pattern().contains("\\(")
                  && row.method.matcher(method.signature()).matches()))
          && method.owner().supertypes().stream()
              .anyMatch(type -> row.owner.matcher(type.name()).matches())) {
        return Optional.of(row.behaviour);
      }
    }
    return Optional.empty();
  }

  /**
   * Whether a method that a class inherits from the JDK may call methods that the class declares.
   */
  static boolean mayCallBack(ClassInfo type, MethodInfo inherited) {
    return inherited.name().equals("clone")
        || (!WITHOUT_CALLBACKS.matcher(inherited.owner().name()).matches() && overridesJdk(type));
  }

  /** Whether the JDK may call more of it than it may of any object. */
  static boolean overridesJdk(ClassInfo type) {
    return OVERRIDING.computeIfAbsent(type, JdkMethods::findOverride);
  }

  private static boolean findOverride(ClassInfo type) {
    return type.supertypes().stream()
        .filter(
            parent -> parent.isPlatform() && !WITHOUT_CALLBACKS.matcher(parent.name()).matches())
        .flatMap(parent -> parent.methods().stream())
        .filter(MethodInfo::isVirtual)
        .flatMap(method -> type.select(method.signature(), false).stream())
        .anyMatch(selected -> !selected.owner().isPlatform());
  }
}
