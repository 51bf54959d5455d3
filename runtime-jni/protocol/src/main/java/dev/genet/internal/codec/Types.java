package dev.genet.internal.codec;

import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.ListedClass;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Traits;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives each class that may cross a number and a codec. Numbers below {@link JdkCodecs#NUMBERS} are
 * the JDK's values, then come the primitives, then the classes that the build listed. An array's
 * number is its element class's, with the dimensions in the high bits.
 */
public final class Types {
  private static final int FIRST_PRIMITIVE = JdkCodecs.NUMBERS;
  private static final int FIRST_LISTED = FIRST_PRIMITIVE + Primitive.values().length;
  private static final int DIMENSION = 1 << 22;

  /** A request's stand-in for an object whose class has no number. The enclave refuses it. */
  static final int UNLISTED = JdkCodecs.NUMBERS - 1;

  final Boundary boundary;
  final Constants constants;

  /** Whether any class has {@link Traits} that its copies must be mended for. */
  final boolean mends;

  /** Whether any class is {@link Traits#LINKED}. */
  public final boolean linksResults;

  /** Set before the first message, where the boundary has any flow. */
  public @Nullable Flows flows;

  private final @Nullable ClassLoader loader;
  private final @Nullable ClassCodecs classCodecs;
  private final Map<String, Integer> listedByName = new HashMap<>();
  private final boolean[] handles;

  /** For each class number, one more than its place among the stubs. */
  private final int[] stubs;

  private final @Nullable Traits[] traits;
  private final Map<Class<?>, FieldRoles> fieldRoles = new ConcurrentHashMap<>();
  private final Map<Class<?>, Numbered> numbers = new ConcurrentHashMap<>();

  /**
   * Some of those, by the low bits of their hashes. Like codecs, they are safe to share unlocked.
   */
  private final @Nullable Numbered[] recent = new Numbered[256];

  private final @Nullable Codec[] codecs;
  private final Map<Class<?>, Boolean> withoutNumber = new ConcurrentHashMap<>();
  private final Map<Integer, Codec> arrayCodecs = new ConcurrentHashMap<>();

  private static final class Numbered {
    final Class<?> type;
    final int number;

    final int[] constants;

    Numbered(Class<?> type, int number, int[] constants) {
      this.constants = constants;
      this.type = type;
      this.number = number;
    }
  }

  /** For the build, which only numbers classes. */
  public Types(Boundary boundary) {
    this(boundary, null, null);
  }

  public Types(Boundary boundary, @Nullable ClassLoader loader, @Nullable ClassCodecs classCodecs) {
    this.classCodecs = classCodecs;
    this.boundary = boundary;
    this.loader = loader;
    handles = new boolean[FIRST_LISTED + boundary.classes.size()];
    for (ListedClass listed : boundary.classes) {
      handles[FIRST_LISTED + listedByName.size()] = listed.role == ListedClass.Role.HANDLE;
      listedByName.put(listed.name, FIRST_LISTED + listedByName.size());
    }
    codecs = new Codec[FIRST_LISTED + boundary.classes.size()];
    stubs = new int[codecs.length];
    for (int stub = 0; stub < boundary.callbacks.stubs.size(); stub++) {
      stubs[Objects.requireNonNull(listedByName.get(boundary.callbacks.stubs.get(stub).name))] =
          stub + 1;
    }
    constants = new Constants(boundary.constants, loader, classCodecs);
    traits = new Traits[codecs.length];
    boolean any = false;
    boolean anyLinked = false;
    for (Map.Entry<String, Traits> entry : boundary.traits.entrySet()) {
      traits[Objects.requireNonNull(listedByName.get(entry.getKey()))] = entry.getValue();
      any |= entry.getValue().needsMending();
      anyLinked |= entry.getValue().has(Traits.LINKED);
    }
    mends = any;
    linksResults = anyLinked;
  }

  /** The number under which instances of a class cross. Throws a {@link Refusal} if they cannot. */
  int numberOf(Class<?> type) {
    return numbered(type).number;
  }

  /** Likewise, but -1 if they cannot. The host asks this of each lambda that it passes. */
  int numberOrNone(Class<?> type) {
    if (withoutNumber.containsKey(type)) {
      return -1;
    }
    try {
      return numberOf(type);
    } catch (Refusal cannotCross) {
      withoutNumber.put(type, true);
      return -1;
    }
  }

  /**
   * The class itself, or else its nearest superclass that may enter the enclave or is the JDK's.
   */
  public Class<?> enteringAs(Class<?> exception) {
    Class<?> type = exception;
    while (!Jdk.owns(type)) {
      Integer number = listedByName.get(type.getName());
      if (number != null && listed(number).inbound && !Modifier.isAbstract(type.getModifiers())) {
        break;
      }
      type = type.getSuperclass();
    }
    return type;
  }

  /** See {@link Constants#find}. */
  void findConstants(Object value, BitSet unready, Ints found) throws ReflectiveOperationException {
    int[] candidates = numbered(value.getClass()).constants;
    // Asking loads the constants' classes, and an array with elements is never one.
    if (candidates.length > 0 && !(value.getClass().isArray() && Array.getLength(value) > 0)) {
      constants.find(value, candidates, unready, found);
    }
  }

  /** Null for a class that cannot cross, or that crosses as a handle. */
  @Nullable Codec copyingCodecOf(Class<?> type) {
    try {
      int number = numberOrNone(type);
      return number < 0 || isHandle(number) || stubOf(number) >= 0 ? null : codec(number);
    } catch (Refusal cannotCross) {
      return null;
    }
  }

  Traits traitsOf(int number) {
    Traits known = number < traits.length ? traits[number] : null;
    return known == null ? Traits.NONE : known;
  }

  Traits traitsOf(Class<?> type) {
    return boundary.traits.getOrDefault(type.getName(), Traits.NONE);
  }

  FieldRoles rolesOf(Class<?> type) {
    FieldRoles known = fieldRoles.get(type);
    if (known == null) {
      known = new FieldRoles(type, traitsOf(type));
      fieldRoles.put(type, known);
    }
    return known;
  }

  /** An exception in words. Its message may quote a value. */
  String quote(Throwable thrown) {
    return boundary.shields.withholdMessages ? thrown.getClass().getName() : thrown.toString();
  }

  private Numbered numbered(Class<?> type) {
    int slot = type.hashCode() & (recent.length - 1);
    Numbered known = recent[slot];
    if (known == null || known.type != type) {
      known = lookUp(type);
      recent[slot] = known;
    }
    return known;
  }

  private Numbered lookUp(Class<?> type) {
    Numbered known = numbers.get(type);
    if (known == null) {
      StackRoom.require();
      known =
          new Numbered(
              type, type.isArray() ? nameOf(type) : find(type), constants.candidatesFor(type));
      numbers.put(type, known);
    }
    return known;
  }

  /** For the build: the number of a listed class or an array, such as {@code a.B[]}, or -1. */
  public int numberOf(String typeName) {
    if (typeName.endsWith("[]")) {
      int component = numberOf(typeName.substring(0, typeName.length() - "[]".length()));
      return component < 0 ? -1 : DIMENSION + component;
    }
    for (Primitive primitive : Primitive.values()) {
      if (primitive.type.getName().equals(typeName)) {
        return FIRST_PRIMITIVE + primitive.ordinal();
      }
    }
    return listedByName.getOrDefault(typeName, -1);
  }

  /** The name of the class that a number stands for, which is not loaded. */
  String describe(int untrustedNumber) {
    check(untrustedNumber);
    if (untrustedNumber < FIRST_PRIMITIVE) {
      return JdkCodecs.numbered(untrustedNumber).type.getName();
    }
    int element = untrustedNumber % DIMENSION;
    return (isPrimitive(element)
            ? Primitive.numbered(element - FIRST_PRIMITIVE).type.getName()
            : listed(element).name)
        + String.join("", Collections.nCopies(untrustedNumber / DIMENSION, "[]"));
  }

  boolean isArray(int untrustedNumber) {
    check(untrustedNumber);
    return untrustedNumber >= DIMENSION;
  }

  boolean isHandle(int number) {
    return number < handles.length && handles[number];
  }

  /** The place among the stubs of the class that a number stands for, or -1. */
  int stubOf(int number) {
    return number < stubs.length ? stubs[number] - 1 : -1;
  }

  /** Throws a {@link Refusal} unless the number may appear in a message. It loads no class. */
  void check(int untrustedNumber, boolean inbound) {
    if (!isArray(untrustedNumber) && untrustedNumber >= FIRST_LISTED) {
      ListedClass listed = listed(untrustedNumber);
      boolean crosses =
          listed.role != ListedClass.Role.NAME_ONLY && listed.role != ListedClass.Role.CONFINED;
      if (!crosses || (inbound && !listed.inbound)) {
        throw notListed(listed.name);
      }
    }
  }

  private void check(int untrustedNumber) {
    int element = untrustedNumber % DIMENSION;
    if (element >= codecs.length
        || (untrustedNumber >= DIMENSION ? element < FIRST_PRIMITIVE : isPrimitive(element))
        || untrustedNumber / DIMENSION > 255) {
      throw Refusal.malformed("an unknown class number");
    }
  }

  Codec codec(int number) {
    // A primitive is no node, so its place is free for its array.
    int place = isPrimitive(number - DIMENSION) ? number - DIMENSION : number;
    Codec codec = place < DIMENSION ? codecs[place] : arrayCodecs.get(place);
    if (codec == null) {
      StackRoom.require();
      codec = newCodec(number);
      if (place < DIMENSION) {
        codecs[place] = codec;
      } else {
        arrayCodecs.put(place, codec);
      }
    }
    return codec;
  }

  /** The number by which a message names the class itself. */
  int nameOf(Class<?> type) {
    if (type.isArray()) {
      return DIMENSION + nameOf(type.getComponentType());
    }
    Primitive primitive = type.isPrimitive() ? Primitive.of(type) : null;
    if (primitive != null) {
      return FIRST_PRIMITIVE + primitive.ordinal();
    }
    Integer number = listedByName.get(type.getName());
    if (number == null) {
      throw notListed(type.getName());
    }
    return number;
  }

  Class<?> named(int untrustedNumber) {
    if (untrustedNumber >= DIMENSION) {
      return Array.newInstance(named(untrustedNumber - DIMENSION), 0).getClass();
    }
    if (untrustedNumber < FIRST_PRIMITIVE || untrustedNumber >= codecs.length) {
      throw Refusal.malformed("an unknown class number");
    }
    if (isPrimitive(untrustedNumber)) {
      return Primitive.numbered(untrustedNumber - FIRST_PRIMITIVE).type;
    }
    String name = listed(untrustedNumber).name;
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException | LinkageError e) {
      throw new Refusal(
          name + " cannot be loaded. Use the class path that was partitioned [GEN628]", e);
    }
  }

  private int find(Class<?> type) {
    if (Enum.class.isAssignableFrom(type) && !type.isEnum()) {
      return find(type.getSuperclass());
    }
    boolean jdk = Jdk.owns(type);
    int value = jdk && !Throwable.class.isAssignableFrom(type) ? JdkCodecs.numberOf(type) : -1;
    if (value >= 0) {
      return value;
    }
    for (Class<?> as = type; as != null; as = as.getSuperclass()) {
      Integer number = listedByName.get(as.getName());
      ListedClass.Role role = number == null ? ListedClass.Role.NAME_ONLY : listed(number).role;
      if (role == ListedClass.Role.CONFINED) {
        throw new Refusal(
            type.getName()
                + " uses the fields of an entry object, so it cannot leave the enclave. Make it an"
                + " <EntryClass>, or return a copy of the data [GEN623]");
      }
      // The JDK's private exceptions cross as their nearest public superclass.
      if (role == ListedClass.Role.HANDLE
          || role == ListedClass.Role.STUB
          || (role == ListedClass.Role.VALUE && (jdk || as == type))) {
        return Objects.requireNonNull(number);
      }
    }
    throw cannotCross(type);
  }

  private Codec newCodec(int number) {
    if (number < FIRST_PRIMITIVE) {
      return JdkCodecs.numbered(number);
    }
    if (stubOf(number) >= 0) {
      return new StubCodec(stubOf(number));
    }
    Class<?> type = named(number);
    if (type.isArray()) {
      return type.getComponentType().isPrimitive()
          ? new PrimitiveArrayCodec(Primitive.numbered(number - DIMENSION - FIRST_PRIMITIVE))
          : new ObjectArrayCodec(type);
    }
    if (listed(number).role == ListedClass.Role.HANDLE) {
      return CompanionCodec.orHandle(type, boundary);
    }
    try {
      Codec codec = Objects.requireNonNull(classCodecs).codecOf(type, listed(number).shape);
      if (codec == null) {
        throw cannotCross(type);
      }
      return codec;
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new Refusal(
          type.getName() + " cannot be taken apart: " + quote(Refusal.causeOf(e)) + " [GEN622]", e);
    }
  }

  private ListedClass listed(int number) {
    return boundary.classes.get(number - FIRST_LISTED);
  }

  private static boolean isPrimitive(int number) {
    return number >= FIRST_PRIMITIVE && number < FIRST_LISTED;
  }

  private static Refusal cannotCross(Class<?> type) {
    String obstacle = obstacleTo(type);
    return obstacle == null ? notListed(type.getName()) : new Refusal(obstacle);
  }

  /** Why a class without a number could not cross if it had one, or null. */
  static @Nullable String obstacleTo(Class<?> type) {
    if (type.getName().contains("$$Lambda") || Proxy.isProxyClass(type)) {
      return "a lambda or dynamic proxy ("
          + type.getName()
          + ") cannot cross. Pass a named class, or name its type in a <Callback> [GEN622]";
    }
    if (type.getName().startsWith("dev.genet.")) {
      return "a " + type.getName() + " never crosses. Get one on the side that needs it [GEN622]";
    }
    if (type.isArray() || Enum.class.isAssignableFrom(type) || RecordCodec.isRecord(type)) {
      return null;
    }
    Class<?> jdkClass = Jdk.superclassOf(type);
    if (Jdk.owns(type) || !isExtensible(jdkClass)) {
      return (Jdk.owns(type) ? "" : type.getName() + " extends a class that cannot cross: ")
          + "Genet has no codec for "
          + jdkClass.getName()
          + ". Pass the data that it holds, or keep it on one side [GEN622]";
    }
    return null;
  }

  /** The type by which a {@code Callback} rule would most likely keep such objects, or null. */
  static @Nullable String callbackTypeOf(Class<?> type) {
    for (Class<?> as = type;
        as != null && as != Object.class && !Throwable.class.isAssignableFrom(as);
        as = as.getSuperclass()) {
      boolean isGenerated =
          as.isSynthetic() || as.isAnonymousClass() || Proxy.isProxyClass(as) || as == Proxy.class;
      int modifiers = as.getModifiers();
      if (!isGenerated
          && !Modifier.isFinal(modifiers)
          && (Modifier.isPublic(modifiers) || !Jdk.owns(as))) {
        return as.getName();
      } else if (as.getInterfaces().length > 0) {
        return as.getInterfaces()[0].getName();
      }
    }
    return null;
  }

  private static boolean isExtensible(Class<?> jdkClass) {
    try {
      return JdkCodecs.canBeExtended(jdkClass);
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }

  private static Refusal notListed(String name) {
    return new Refusal(
        "the build did not find that "
            + name
            + " crosses this way. Add <Include>"
            + name
            + "</Include> to genet.xml [GEN621]");
  }
}
