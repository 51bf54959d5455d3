package dev.genet.internal.base;

import java.nio.charset.Charset;
import java.util.Calendar;
import java.util.Locale;
import java.util.Objects;
import java.util.Scanner;
import org.jspecify.annotations.Nullable;

/**
 * What the JDK and the application call where a default decides a result.
 *
 * <p>Much code fetches a default and never depends on it. So a default that differs from the host's
 * is replaced by a stand-in, which is harmless to hold, and is reported only where it is used. The
 * locale's stand-in is a copy, known by its identity. Without stand-ins, each hook is one test.
 */
public final class DefaultsWatch {
  // The ways in which the host's defaults may differ.
  public static final int NAME = 1;
  public static final int LANGUAGE = 1 << 1;

  /** Names of months and the like, date patterns, collation, and breaks in text. */
  public static final int WORDS = 1 << 2;

  public static final int CASING = 1 << 3;
  public static final int DIGITS = 1 << 4;
  public static final int NUMBERS = 1 << 5;
  public static final int WEEKS = 1 << 6;
  public static final int CALENDAR = 1 << 7;
  public static final int ZONE = 1 << 8;
  public static final int CHARSET = 1 << 9;

  /** The host's charset does not even agree with ASCII. */
  public static final int ASCII = 1 << 10;

  public static final int ASSERTIONS = 1 << 11;

  // A string that is exactly the name of a class would keep that class in every enclave.

  /** These find a locale's data by its name and its hash. */
  private static final String LOOKUPS =
      "sun. java.text. java.time. java.util.ResourceBundle java.util.Calendar java.util.Currency"
          + " java.util.Locale$ java.util.Locale.getDisplay java.util.Scanner java.util.TimeZone";

  /** Hears of each use that could have another result on the host, and throws to refuse it. */
  public interface Listener {
    /** {@code spared} has prefixes of the JDK's methods beneath which it makes no difference. */
    void onUse(int difference, String spared);

    /** {@code affected} is computed from all of a text, and is 0 if it comes out the same. */
    void onText(int difference, int affected);

    void onBundle(String baseName);

    /** Comes once, before the default time zone is first read or set. */
    void settleZone();
  }

  // These are set before any thread runs the application's code.
  private static @Nullable Listener listener;
  private static int differences;
  private static @Nullable Locale locale;
  private static @Nullable String hostLocaleTag;

  private static volatile boolean zoneIsDue;
  private static boolean zoneIsBeingSettled;
  private static volatile boolean anyDateFormatHasLocale;

  private DefaultsWatch() {}

  /** {@code found} are the differences. The one of the zone counts once it has its stand-in. */
  public static void report(Listener to, int found, boolean settlesZone) {
    listener = to;
    differences = found;
    zoneIsDue = settlesZone;
  }

  public static void replaceLocale(String tagOfHost) {
    Locale standIn = (Locale) Locale.getDefault().clone();
    Locale.setDefault(standIn);
    locale = standIn;
    hostLocaleTag = tagOfHost;
  }

  /** The JDK has chosen its charset by now, and has no method to change it. */
  public static void setCharset(Charset charset) {
    RawAccess.putReference(
        Charset.class, RawAccess.offsetOf(Charset.class, "defaultCharset"), charset);
    RawAccess.fence();
  }

  /**
   * Java 21's URLEncoder and URLDecoder go by a copy of the property that is taken at the start.
   */
  public static void followCharset(Charset charset) {
    if ("21".equals(System.getProperty("java.specification.version"))) {
      try {
        Class<?> copies = Class.forName("jdk.internal.util.StaticProperty");
        RawAccess.putReference(copies, RawAccess.offsetOf(copies, "FILE_ENCODING"), charset.name());
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    }
    setCharset(charset);
  }

  // The guards in the application's code. The JDK calls these methods of Locale too often.

  public static void checkLanguage(@Nullable Object asked) {
    use(asked, LANGUAGE, "");
  }

  /** Also before a map or a collection is searched. */
  public static void checkName(@Nullable Object asked) {
    use(asked, NAME, "");
  }

  /** For the script, the variant and the extensions, which {@code en-US} lacks too. */
  public static void checkDetails(@Nullable Object asked) {
    use(asked, WORDS, "");
  }

  @SuppressWarnings("ReferenceEquality")
  public static void checkEquals(@Nullable Object one, @Nullable Object other) {
    Locale standIn = locale;
    if (standIn != null && (one == standIn) != (other == standIn)) {
      Object compared = one == standIn ? other : one;
      if (standIn.equals(compared)
          || (compared instanceof Locale
              && ((Locale) compared).toLanguageTag().equals(hostLocaleTag))) {
        use(NAME, "");
      }
    }
  }

  /** An assertion has failed. */
  public static void checkAssertion() {
    use(ASSERTIONS, "");
  }

  // The hooks in the JDK, which shredding.txt places.

  public static void name(Locale printed) {
    use(printed, NAME, LOOKUPS);
  }

  public static void hash(Locale key) {
    use(key, LANGUAGE, LOOKUPS);
  }

  public static void currency(@Nullable Locale of) {
    use(of, NAME, "");
  }

  public static void words(@Nullable Locale of) {
    use(of, WORDS, "java.text.SimpleDateFormat.");
  }

  public static void digits(@Nullable Locale of) {
    use(of, DIGITS, "");
  }

  public static void numbers(@Nullable Locale of) {
    use(
        of,
        NUMBERS,
        "java.util.Formatter.zero java.util.Formatter.getZero java.util.Formatter$FormatSpecifier.getZero"
            + " java.text.SimpleDateFormat java.util.Scanner.useLocale");
  }

  public static void scanner(Object scanner) {
    if (locale != null && scanner instanceof Scanner) {
      use(((Scanner) scanner).locale(), NUMBERS, "");
    }
  }

  public static void weeks(@Nullable Locale of) {
    use(of, WEEKS, "java.text.SimpleDateFormat java.util.Formatter");
  }

  public static void calendarType(@Nullable Locale of) {
    use(of, CALENDAR, "");
  }

  public static void datePattern(@Nullable String pattern, @Nullable Locale of) {
    if (isStandIn(of)) {
      anyDateFormatHasLocale = true;
      laterDatePattern(pattern);
    }
  }

  /** A format does not show its locale, so it may be any that was made with the default. */
  public static void laterDatePattern(@Nullable String pattern) {
    if (anyDateFormatHasLocale && pattern != null && hasWords(pattern)) {
      use(WORDS, "");
    }
  }

  public static void bundle(@Nullable String baseName, @Nullable Locale of) {
    if (isStandIn(of) && baseName != null) {
      Objects.requireNonNull(listener).onBundle(baseName);
    }
  }

  public static void lowerCase(String text, @Nullable Locale of) {
    casing(text, of, 'I');
  }

  public static void upperCase(String text, @Nullable Locale of) {
    casing(text, of, 'i');
  }

  public static void charset(Charset named) {
    if ((differences & CHARSET) != 0 && named instanceof StandInCharset) {
      use(CHARSET, "");
    }
  }

  /** The methods for URLs go by the property, and not by the default charset. */
  public static void urlText(@Nullable String text) {
    if ((differences & CHARSET) != 0 && text != null) {
      int affected = 0;
      for (int i = 0; i < text.length(); i++) {
        char next = text.charAt(i);
        affected |= next >> 7 | (next > '7' && i > 0 && text.charAt(i - 1) == '%' ? 1 : 0);
      }
      encode(affected);
    }
  }

  public static void defaultZone() {
    if (zoneIsDue) {
      settleZone();
    }
  }

  public static void zoneId(Object zone) {
    if ((differences & ZONE) != 0 && StandInZone.isId(zone)) {
      StandInZone.use();
    }
  }

  /** A calendar works out its fields when it is given a time, whether or not they are read. */
  public static void calendarFields(Object calendar) {
    if ((differences & ZONE) != 0
        && calendar instanceof Calendar
        && ((Calendar) calendar).getTimeZone() instanceof StandInZone) {
      StandInZone.use();
    }
  }

  static void use(int difference, String spared) {
    if ((differences & difference) != 0) {
      Objects.requireNonNull(listener).onUse(difference, spared);
    }
  }

  /** {@code beyondAscii} is 0 for a text that has nothing of that. */
  static void encode(int beyondAscii) {
    use(ASCII, "");
    Objects.requireNonNull(listener).onText(CHARSET, beyondAscii);
  }

  private static void use(@Nullable Object used, int difference, String spared) {
    if (isStandIn(used)) {
      use(difference, spared);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isStandIn(@Nullable Object used) {
    return used == locale && used != null;
  }

  /** Of ASCII, the languages with rules of their own treat only one letter differently. */
  private static void casing(String text, @Nullable Locale of, char letter) {
    if (isStandIn(of) && (differences & CASING) != 0) {
      int affected = 0;
      for (int i = 0; i < text.length(); i++) {
        char next = text.charAt(i);
        affected |= next >> 7 | (next == letter ? 1 : 0);
      }
      Objects.requireNonNull(listener).onText(CASING, affected);
    }
  }

  /** Whether a pattern of {@code SimpleDateFormat} has names or weeks. */
  private static boolean hasWords(String pattern) {
    boolean quoted = false;
    for (int i = 0; i < pattern.length(); i++) {
      quoted ^= pattern.charAt(i) == '\'';
      if (!quoted
          && ("GEazwWY".indexOf(pattern.charAt(i)) >= 0
              || pattern.startsWith("MMM", i)
              || pattern.startsWith("LLL", i))) {
        return true;
      }
    }
    return false;
  }

  /** The listener sets the default, and so comes here again. Other threads wait for it. */
  private static synchronized void settleZone() {
    if (zoneIsDue && !zoneIsBeingSettled) {
      zoneIsBeingSettled = true;
      try {
        Objects.requireNonNull(listener).settleZone();
        zoneIsDue = false;
      } finally {
        zoneIsBeingSettled = false;
      }
    }
  }
}
