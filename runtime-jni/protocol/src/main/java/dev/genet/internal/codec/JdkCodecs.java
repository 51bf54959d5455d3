package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's classes that cross by value. They come in families that load on first use, so a program
 * pays only for those it passes. A codec's number is its place in its family, on every JDK.
 */
public final class JdkCodecs {
  public static final int BASIC = 0;
  private static final int CONTAINERS = 1;
  private static final int VIEWS = 2;
  private static final int UTILITIES = 3;
  public static final int BUFFERS = 4;
  public static final int TIMES = 5;
  public static final int KEYS = 6;

  static final int FAMILY_SIZE = 64;
  private static final int FAMILIES = 7;
  static final int NUMBERS = FAMILIES * FAMILY_SIZE;

  /** Not in static initializers: one that met a full heap or stack would fail for good. */
  private static final AtomicReferenceArray<@Nullable List<Codec>> MADE =
      new AtomicReferenceArray<>(FAMILIES);

  private JdkCodecs() {}

  /** For the build. */
  public static List<JdkValue> all() {
    return IntStream.range(0, NUMBERS)
        .filter(number -> number % FAMILY_SIZE < family(number / FAMILY_SIZE).size())
        .mapToObj(number -> new JdkValue(number, numbered(number)))
        .collect(Collectors.toList());
  }

  /** For the build: whether instances of an application's subclass of this class can cross. */
  public static boolean canBeExtended(Class<?> jdkClass) throws ReflectiveOperationException {
    if (Throwable.class.isAssignableFrom(jdkClass)) {
      return ThrowableRecipe.of(jdkClass) != null;
    }
    return StatelessCodec.suits(jdkClass) || container(jdkClass, jdkClass) != null;
  }

  /**
   * For the build: the getters by which a JDK exception is taken apart, if the class has its own.
   */
  public static List<String> gettersOf(String exceptionClass) {
    return ThrowableRecipe.gettersOf(exceptionClass);
  }

  /** On the host: the codec for the JDK's part of a class, or null if that part cannot cross. */
  static @Nullable Codec baseOf(Class<?> type) throws ReflectiveOperationException {
    Class<?> jdkClass = Jdk.superclassOf(type);
    if (StatelessCodec.suits(jdkClass)) {
      return StatelessCodec.constructing(type, jdkClass);
    }
    Inherited.findMethods(type);
    if (Throwable.class.isAssignableFrom(jdkClass)) {
      ThrowableRecipe recipe = ThrowableRecipe.of(jdkClass);
      return recipe == null ? null : new ThrowableCodec(type, recipe);
    }
    return container(type, jdkClass);
  }

  /** Returns -1 for a class without a codec. */
  public static int numberOf(Class<?> jdkClass) {
    for (int family : familiesFor(jdkClass)) {
      List<Codec> codecs = family(family);
      for (int i = 0; i < codecs.size(); i++) {
        if (codecs.get(i).handles(jdkClass)) {
          return family * FAMILY_SIZE + i;
        }
      }
    }
    return -1;
  }

  static Codec numbered(int number) {
    List<Codec> codecs = family(number / FAMILY_SIZE);
    if (number % FAMILY_SIZE >= codecs.size()) {
      throw Refusal.malformed("an unknown class number");
    }
    return codecs.get(number % FAMILY_SIZE);
  }

  private static @Nullable Codec container(Class<?> type, Class<?> jdkClass)
      throws ReflectiveOperationException {
    int number = numberOf(jdkClass);
    return number < 0 || numbered(number).type != jdkClass
        ? null
        : numbered(number).forSubclass(type);
  }

  private static int[] familiesFor(Class<?> type) {
    if (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
      return new int[] {CONTAINERS, VIEWS};
    }
    return new int[] {BASIC, UTILITIES, BUFFERS, TIMES, KEYS};
  }

  private static List<Codec> family(int number) {
    List<Codec> codecs = MADE.get(number);
    if (codecs == null) {
      codecs = makeFamily(number);
      MADE.set(number, codecs);
    }
    return codecs;
  }

  private static List<Codec> makeFamily(int number) {
    switch (number) {
      case BASIC:
        return BasicCodecs.table();
      case CONTAINERS:
        List<Codec> containers = new ArrayList<>(ContainerCodecs.table());
        containers.addAll(SequencedCodecs.table());
        return containers;
      case VIEWS:
        return ViewCodecs.table();
      case UTILITIES:
        return UtilityCodecs.table();
      case BUFFERS:
        return BufferCodec.table();
      case TIMES:
        return TimeCodecs.table();
      default:
        return KeyCodecs.table();
    }
  }
}
