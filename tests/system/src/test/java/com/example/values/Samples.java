package com.example.values;

import java.io.File;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.Key;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.Stack;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.spec.SecretKeySpec;

/**
 * Values that either side can make, and a description that shows all that code can tell of them.
 */
@SuppressWarnings({"JdkObsolete", "UnnecessaryStringBuilder", "JavaUtilDate", "unchecked"})
final class Samples {
  private Samples() {}

  static Object[] values() throws Exception {
    Instant instant = Instant.ofEpochSecond(1_700_000_000L, 123_456_789);
    KeyPairGenerator keys = KeyPairGenerator.getInstance("RSA");
    SecureRandom seeded = SecureRandom.getInstance("SHA1PRNG");
    seeded.setSeed(1);
    keys.initialize(512, seeded);
    GregorianCalendar calendar = GregorianCalendar.from(instant.atZone(ZoneId.of("Asia/Tokyo")));
    Model.Derived derived = new Model.Derived(Long.MIN_VALUE);
    derived.add("x");
    return new Object[] {
      null,
      "",
      "é\1",
      "\ud800 lone",
      "😀".repeat(20_000),
      true,
      (byte) -1,
      '\uffff',
      (short) -2,
      -3,
      Long.MIN_VALUE,
      Float.intBitsToFloat(0x7fc01234),
      Double.longBitsToDouble(0x7ff8000000001234L),
      -0.0,
      new boolean[] {true, false},
      new byte[0],
      new char[] {'\ud800'},
      new short[] {-1},
      new int[][] {{1}, null, {}},
      new long[] {1L << 40},
      new float[] {-0f},
      new double[] {Double.NaN},
      new String[] {"a", null},
      new Model.Color[][] {{Model.Color.RED}},
      new BigInteger("-123456789012345678901234567890"),
      new BigDecimal("1.500"),
      MathContext.DECIMAL32,
      new UUID(1, -2),
      Optional.of("o"),
      Optional.empty(),
      OptionalInt.of(1),
      OptionalLong.empty(),
      OptionalDouble.of(2.5),
      new StringBuilder("sb"),
      new StringBuffer("sf"),
      BitSet.valueOf(new long[] {5, 1}),
      new AtomicInteger(4),
      new AtomicLong(5),
      new AtomicBoolean(true),
      new AtomicReference<>("r"),
      Locale.forLanguageTag("sr-Latn-RS"),
      new Locale("no", "NO", "NY"),
      Currency.getInstance("EUR"),
      StandardCharsets.UTF_16LE,
      Pattern.compile("a(?i)b", Pattern.DOTALL),
      URI.create("a:b?c"),
      new File("a/b"),
      Path.of("/a/é"),
      InetAddress.getByAddress(new byte[] {127, 0, 0, 1}),
      String.class,
      int[].class,
      Model.Link.class,
      instant,
      Duration.ofNanos(-1),
      Period.of(1, -2, 3),
      LocalDate.MIN,
      LocalTime.MAX,
      LocalDateTime.MAX,
      Year.of(-5),
      YearMonth.of(12345, 6),
      MonthDay.of(2, 29),
      instant.atOffset(ZoneOffset.ofHours(2)),
      instant.atOffset(ZoneOffset.UTC).toOffsetTime(),
      ZonedDateTime.parse("2023-10-29T02:30+01:00[Europe/Paris]"),
      ZoneId.of("Europe/Oslo"),
      ZoneOffset.MIN,
      DayOfWeek.FRIDAY,
      TimeUnit.DAYS,
      new Date(5),
      java.sql.Timestamp.from(instant),
      new java.sql.Date(86_400_000),
      calendar,
      TimeZone.getTimeZone("Asia/Tokyo"),
      ByteBuffer.wrap(new byte[] {1, 2, 3, 4})
          .order(ByteOrder.LITTLE_ENDIAN)
          .position(1)
          .mark()
          .position(2)
          .limit(3),
      ByteBuffer.wrap(new byte[] {1, 2, 3, 4}, 1, 2).slice(),
      ByteBuffer.allocateDirect(3).put((byte) 7),
      ByteBuffer.allocate(2).asReadOnlyBuffer(),
      CharBuffer.wrap("text"),
      IntBuffer.wrap(new int[] {1, 2}),
      new SecretKeySpec(new byte[] {1, 2}, "AES"),
      keys.generateKeyPair(),
      new AbstractMap.SimpleEntry<>("k", null),
      List.of(Map.entry("k", 1)),
      Model.Color.GREEN,
      new Model.Range(1, -0.0, Optional.of(Model.Color.RED)),
      derived,
      Model.Nothing.INSTANCE,
      Model.Unit.METRE,
      new Model.Unit("m"),
      FileTime.from(instant),
      java.time.chrono.JapaneseDate.of(2000, 1, 2),
      InetSocketAddress.createUnresolved("example.invalid", 80),
      new LongAdder(),
      new javax.naming.NameNotFoundException("name")
    };
  }

  static List<Object> containers() {
    List<String> words = List.of("pear", "fig", "Apple", "Aa", "BB", "cherry");
    List<Object> all = new ArrayList<>();
    Stream.<Collection<String>>of(
            new ArrayList<>(),
            new LinkedList<>(),
            new Vector<>(),
            new Stack<>(),
            new ArrayDeque<>(),
            new PriorityQueue<>(Comparator.reverseOrder()),
            new HashSet<>(),
            new HashSet<>(500),
            new HashSet<>(2),
            new LinkedHashSet<>(),
            new TreeSet<>(),
            new TreeSet<>(new Model.ByLength()),
            new TreeSet<>(String.CASE_INSENSITIVE_ORDER.reversed()),
            new CopyOnWriteArrayList<>(),
            new CopyOnWriteArraySet<>(),
            new ConcurrentLinkedQueue<>(),
            new ConcurrentLinkedDeque<>(),
            new ConcurrentSkipListSet<>(),
            new ArrayBlockingQueue<>(9),
            new LinkedBlockingQueue<>(),
            new LinkedBlockingDeque<>(20),
            ConcurrentHashMap.newKeySet(),
            Collections.synchronizedList(new ArrayList<>()),
            Collections.synchronizedSortedSet(new TreeSet<>()),
            Collections.synchronizedSet(new TreeSet<>(String.CASE_INSENSITIVE_ORDER)),
            Collections.newSetFromMap(new TreeMap<>()),
            new TreeSet<>(Comparator.nullsFirst(Comparator.<String>naturalOrder())),
            new Model.Shouting())
        .forEach(
            collection -> {
              words.forEach(collection::add);
              all.add(collection);
            });
    Properties defaults = new Properties();
    defaults.setProperty("fallback", "yes");
    Stream.<Map<?, ?>>of(
            new HashMap<>(),
            new LinkedHashMap<>(),
            new LinkedHashMap<>(16, 0.75f, true),
            new TreeMap<>(Comparator.<String>reverseOrder()),
            new Hashtable<>(),
            new Properties(defaults),
            new ConcurrentHashMap<>(),
            new ConcurrentSkipListMap<>(),
            Collections.synchronizedMap(new LinkedHashMap<>()),
            Collections.synchronizedMap(new TreeMap<>()),
            Collections.synchronizedMap(new HashMap<>()),
            new Model.Recent())
        .forEach(
            map -> {
              words.forEach(word -> ((Map<String, Integer>) map).put(word, word.length()));
              all.add(map);
            });
    Collections.addAll(
        all,
        words,
        List.of(),
        Set.of("one"),
        Map.of("k", 1),
        Stream.of("a", null).toList(),
        Arrays.asList("b", "a", "c"),
        Collections.emptyList(),
        Collections.emptyMap(),
        Collections.singleton("s"),
        Collections.singletonMap("k", 2),
        Collections.nCopies(2, "n"),
        Collections.unmodifiableList(new ArrayList<>(words)),
        Collections.unmodifiableSortedMap(new TreeMap<>(Map.of("a", 1))),
        Collections.unmodifiableSet(Set.of("frozen")),
        new ArrayList<>(words).subList(1, 4),
        new TreeSet<>(words).descendingSet(),
        EnumSet.noneOf(Model.Color.class),
        EnumSet.of(DayOfWeek.MONDAY),
        new EnumMap<>(Model.Color.class),
        new EnumMap<>(Map.of(Model.Color.GREEN, 1)));
    return all;
  }

  static String describe(Object value) {
    if (value == null) {
      return "null";
    }
    Class<?> type = value.getClass();
    if (type.getName().endsWith("$SubList")) {
      // A view crosses as a copy of the nearest public class.
      type = ArrayList.class;
    }
    String name =
        Modifier.isPublic(type.getModifiers()) || type.getName().startsWith("com.")
            ? type.getName()
            : "private";
    return name
        + " "
        + contents(value)
            .chars()
            .mapToObj(c -> c < 127 ? Character.toString(c) : "\\" + c)
            .collect(Collectors.joining());
  }

  private static String contents(Object value) {
    if (value instanceof Float number) {
      return Integer.toHexString(Float.floatToRawIntBits(number));
    } else if (value instanceof Double number) {
      return Long.toHexString(Double.doubleToRawLongBits(number));
    } else if (value instanceof ByteBuffer buffer) {
      return buffer + " " + buffer.order() + " " + buffer.duplicate().clear().hashCode();
    } else if (value instanceof KeyPair pair) {
      return pair.getPublic() + " " + Arrays.hashCode(pair.getPrivate().getEncoded());
    } else if (value instanceof Key key) {
      return key.getAlgorithm() + Arrays.toString(key.getEncoded());
    } else if (value instanceof GregorianCalendar calendar) {
      return calendar.toZonedDateTime() + " " + calendar.getFirstDayOfWeek();
    } else if (value instanceof Pattern pattern) {
      return pattern
          + " "
          + pattern.flags()
          + pattern.matcher("AB").matches()
          + pattern.matcher("aB").matches();
    } else if (value instanceof Properties properties) {
      return properties + properties.getProperty("fallback");
    } else if (value instanceof BlockingQueue<?> queue) {
      return queue + " " + queue.remainingCapacity();
    }
    return Arrays.deepToString(new Object[] {value});
  }

  /** Changes a container in several ways, and says which of them it refused. */
  static String change(Object container) {
    List<Runnable> changes = new ArrayList<>();
    if (container instanceof Map<?, ?> any) {
      Map<Object, Object> map = (Map<Object, Object>) any;
      Collections.addAll(
          changes,
          () -> map.put("new", map.get("fig") == null ? 0 : 1),
          () -> map.remove("pear"),
          () -> map.replace("Aa", 9));
    } else {
      Collection<Object> collection = (Collection<Object>) container;
      Collections.addAll(changes, () -> collection.add("seventh"), () -> collection.remove("fig"));
      if (container instanceof List<?> list) {
        changes.add(() -> Collections.reverse(list));
      }
    }
    StringBuilder refused = new StringBuilder();
    for (Runnable change : changes) {
      try {
        change.run();
        refused.append(" ok");
      } catch (UnsupportedOperationException | ClassCastException e) {
        refused.append(' ').append(e.getClass().getSimpleName());
      }
    }
    return refused.toString();
  }
}
