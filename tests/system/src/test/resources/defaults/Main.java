import java.io.*;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.logging.*;

/** Prints the result of each use that its arguments name, in ASCII. */
public class Main {
  public static void main(String[] uses) {
    Box box = new Box();
    for (String use : uses) {
      Object result;
      try {
        result = use.equals("clock") ? box.later(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC)) : box.run(use);
      } catch (Throwable e) {
        result = e;
      }
      StringBuilder line = new StringBuilder(use + ": ");
      String.valueOf(result).chars().forEach(c -> line.append(c < 127 ? "" + (char) c : "<" + c + ">"));
      System.out.println(line);
    }
  }
}

class Box {
  static final Date NEW_YEAR = new Date(1767223800000L);
  static final TimeZone UTC = TimeZone.getTimeZone("UTC");

  static class Formats {
    static final NumberFormat NUMBERS = NumberFormat.getInstance();
  }

  Clock later(Clock clock) {
    return Clock.offset(clock, Duration.ofHours(1));
  }

  Object run(String use) throws Exception {
    switch (use) {
      case "hex": return String.format("%02x %02X", 171, 171);
      case "integer": return String.format("%s %d", "a", 1234);
      case "decimal": return String.format("%.2f", 1234.5);
      case "grouped": return String.format("%,d", 1234567);
      case "parse": return NumberFormat.getInstance().parse("1.234,5");
      case "named": return String.format(Locale.ENGLISH, "%,.2f", 1234.5) + "I".toLowerCase(Locale.ENGLISH);
      case "currency": return NumberFormat.getCurrencyInstance().format(1);
      case "lower": return "ABC".toLowerCase() + "abc".toUpperCase(Locale.getDefault());
      case "dotless": return "TITLE".toLowerCase();
      case "language": return Locale.getDefault().getLanguage();
      case "tag": return "is " + Locale.getDefault();
      case "locale": return Locale.getDefault();
      case "french": return Locale.getDefault().equals(Locale.FRENCH);
      case "same": return Objects.equals(Locale.getDefault(), Locale.ENGLISH);
      case "lookup": return new HashMap<>(Map.of(Locale.ENGLISH, "found")).get(Locale.getDefault());
      case "bundle": return ResourceBundle.getBundle("translated").getString("yes");
      case "plainBundle": return ResourceBundle.getBundle("untranslated").getString("yes");
      case "words": return new Scanner("a b").next();
      case "scanned": return new Scanner("1,500").nextDouble();
      case "iso": return DateTimeFormatter.ofPattern("yyyy-MM-dd").format(LocalDate.of(2026, 3, 1));
      case "month": return DateTimeFormatter.ofPattern("MMMM").format(LocalDate.of(2026, 3, 1));
      case "utcDay": return inUtc(new SimpleDateFormat("yyyy-MM-dd'Week'")).format(NEW_YEAR);
      case "utcName": return inUtc(new SimpleDateFormat("EEEE")).format(NEW_YEAR);
      case "day": return new SimpleDateFormat("yyyy-MM-dd").format(NEW_YEAR);
      case "hour": return atNewYear().get(Calendar.HOUR_OF_DAY);
      case "minutesLater": return plus(Calendar.MINUTE, 5);
      case "daysLater": return plus(Calendar.DATE, 180);
      case "date": return NEW_YEAR.toString();
      case "local": return LocalDateTime.ofInstant(NEW_YEAR.toInstant(), ZoneId.systemDefault());
      case "millis": return Clock.systemDefaultZone().millis() > 0;
      case "utc": return NEW_YEAR.toInstant().atZone(UTC.toZoneId());
      case "zone": return ((TimeZone) TimeZone.getDefault().clone()).getRawOffset();
      case "ascii": return new String("plain".getBytes()) + written("text") + URLEncoder.encode("a b");
      case "bytes": return "\u00e4\u00f6".getBytes().length;
      case "written": return written("\u00e4").length();
      case "read": return new InputStreamReader(new ByteArrayInputStream(new byte[] {-61, -92})).read();
      case "url": return URLEncoder.encode("\u00e4");
      case "charset": return Charset.defaultCharset().name();
      case "log": return logged();
      case "holds": assert use.length() > 0; return "held";
      case "fails": assert use.isEmpty() : "not empty"; return "passed";
      case "thrown": throw new AssertionError("by hand");
      case "initializer": return Formats.NUMBERS.format(0.5);
      case "swallowed":
        try {
          return run("decimal");
        } catch (Throwable e) {
          return "fallback";
        }
      case "elsewhere":
        FutureTask<Object> task = new FutureTask<>(() -> run("swallowed"));
        new Thread(task).start();
        return task.get();
      default: throw new IllegalArgumentException(use);
    }
  }

  private static DateFormat inUtc(DateFormat format) {
    format.setTimeZone(UTC);
    return format;
  }

  private static Calendar atNewYear() {
    Calendar calendar = Calendar.getInstance(Locale.US);
    calendar.setTime(NEW_YEAR);
    return calendar;
  }

  private static long plus(int field, int amount) {
    Calendar calendar = atNewYear();
    calendar.add(field, amount);
    return calendar.getTimeInMillis();
  }

  private static String written(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Writer out = new OutputStreamWriter(bytes)) {
      out.write(text);
    }
    return bytes.toString("ISO-8859-1");
  }

  private static boolean logged() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Handler handler = new StreamHandler(bytes, new SimpleFormatter());
    handler.publish(new LogRecord(Level.SEVERE, "\u00e4"));
    handler.flush();
    return bytes.size() > 0;
  }
}
