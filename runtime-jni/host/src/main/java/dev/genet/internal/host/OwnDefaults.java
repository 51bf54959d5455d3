package dev.genet.internal.host;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.wire.HostDefaults;
import dev.genet.internal.wire.ListedClass;
import dev.genet.internal.wire.Message;
import java.nio.charset.Charset;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.util.Arrays;
import java.util.Calendar;
import java.util.HashSet;
import java.util.Locale;
import java.util.TimeZone;

/** Writes {@link HostDefaults}: those in effect, wherever this JVM has them from. */
final class OwnDefaults {
  private OwnDefaults() {}

  static void write(Message out, Linkage linkage) {
    Locale[] locales = {
      Locale.getDefault(),
      Locale.getDefault(Locale.Category.DISPLAY),
      Locale.getDefault(Locale.Category.FORMAT)
    };
    TimeZone zone = TimeZone.getDefault();
    Charset charset = Charset.defaultCharset();
    int facts =
        bit(HostDefaults.OTHER_ZONE_RULES, !TimeZone.getTimeZone("UTC").hasSameRules(zone))
            | bit(HostDefaults.OTHER_THAN_ASCII, !charset.equals(UTF_8) && !extendsAscii(charset))
            | bit(HostDefaults.HAS_ASSERTIONS, hasAssertions(linkage));
    for (Locale locale : new HashSet<>(Arrays.asList(locales))) {
      facts |= differencesFromEnglish(locale);
    }
    for (Locale locale : locales) {
      out.putText(locale.toLanguageTag());
    }
    boolean known = TimeZone.getTimeZone(zone.getID()).hasSameRules(zone);
    out.putText(known ? zone.getID() : zone.getID() + " with rules of its own");
    out.putText(charset.name()).putInt(facts);
  }

  static int differencesFromEnglish(Locale locale) {
    // Loading a locale's data is slow, and these two are the most common.
    if (locale.equals(Locale.ENGLISH) || locale.equals(Locale.US)) {
      return bit(HostDefaults.OTHER_NAME, locale.equals(Locale.US));
    }
    String language = locale.getLanguage();
    Calendar calendar = Calendar.getInstance(locale);
    return HostDefaults.OTHER_NAME
        | HostDefaults.OTHER_WORDS
        | bit(HostDefaults.OTHER_LANGUAGE, !language.equals("en"))
        | bit(HostDefaults.OTHER_CASING, Arrays.asList("tr", "az", "lt").contains(language))
        | bit(
            HostDefaults.OTHER_DIGITS,
            DecimalFormatSymbols.getInstance(locale).getZeroDigit() != '0')
        | bit(HostDefaults.OTHER_NUMBERS, !numbersIn(locale).equals(numbersIn(Locale.ENGLISH)))
        | bit(
            HostDefaults.OTHER_WEEKS,
            calendar.getFirstDayOfWeek() != Calendar.SUNDAY
                || calendar.getMinimalDaysInFirstWeek() != 1)
        | bit(HostDefaults.OTHER_CALENDAR, !calendar.getCalendarType().equals("gregory"));
  }

  /** Shows every symbol and pattern but those of currencies. */
  private static String numbersIn(Locale locale) {
    DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
    return NumberFormat.getInstance(locale).format(-1234567.125)
        + NumberFormat.getPercentInstance(locale).format(-1234)
        + symbols.getExponentSeparator()
        + symbols.getInfinity()
        + symbols.getNaN()
        + symbols.getPerMill();
  }

  static boolean extendsAscii(Charset charset) {
    byte[] ascii = new byte[128];
    for (int i = 0; i < ascii.length; i++) {
      ascii[i] = (byte) i;
    }
    String text = new String(ascii, US_ASCII);
    return charset.canEncode()
        && Arrays.equals(text.getBytes(charset), ascii)
        && new String(ascii, charset).equals(text);
  }

  /** Asks the classes, since test runners switch assertions on without a flag. */
  private static boolean hasAssertions(Linkage linkage) {
    for (ListedClass listed : linkage.boundary.classes) {
      try {
        if (listed.role == ListedClass.Role.HANDLE
            && Class.forName(listed.name, false, linkage.loader).desiredAssertionStatus()) {
          return true;
        }
      } catch (ClassNotFoundException | LinkageError notOnThisHost) {
        // Then the host calls none of its methods.
      }
    }
    return false;
  }

  private static int bit(int bit, boolean set) {
    return set ? bit : 0;
  }
}
