package com.example.ordinary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.IDN;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.text.BreakIterator;
import java.text.Collator;
import java.text.MessageFormat;
import java.text.Normalizer;
import java.text.NumberFormat;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Scanner;
import java.util.TimeZone;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

@SuppressWarnings({"JavaUtilDate", "JdkObsolete"})
final class Text {
  private Text() {}

  static final class Plain {
    record Point(int x, String name) {}

    private Plain() {}

    static String run() {
      List<Object> seen = new ArrayList<>();
      seen.add(
          String.format(
              "%5d|%-8s|%08.3f|%x|%,d|%e|%S|%c%n",
              42, "ab", Math.PI, 255, 1234567L, 1e10, "ß", 'é'));
      seen.add(
          "ΟΔΟΣ İ".toLowerCase(Locale.ROOT)
              + Character.getName('€')
              + " a  b".strip().split("\\s+", -1).length);
      seen.add(
          new Point(1, "p")
              + " "
              + new Point(1, "p").equals(new Point(1, "p"))
              + 1.5f
              + 'c'
              + 2L
              + 0.1);
      for (Runnable failing :
          List.<Runnable>of(
              () -> seen.add(seen.get(99)),
              () -> seen.add("abc".substring(seen.size())),
              () -> seen.add(Integer.parseInt("x" + seen.size())),
              () -> seen.add(Thread.State.valueOf("NONE")),
              () -> seen.add((String) (Object) seen))) {
        try {
          failing.run();
        } catch (RuntimeException e) {
          seen.add(e.getClass().getSimpleName() + e.getMessage().length());
        }
      }
      return seen.toString();
    }
  }

  static final class Charsets {
    private Charsets() {}

    static String run() throws IOException {
      StringBuilder all = new StringBuilder();
      for (String name :
          List.of(
              "UTF-16",
              "UTF-32LE",
              "windows-1252",
              "Shift_JIS",
              "EUC-KR",
              "GB18030",
              "IBM037",
              "ISO-2022-JP",
              "koi8-r")) {
        byte[] bytes = "Aé日Ж".getBytes(name);
        all.append(Arrays.toString(bytes))
            .append(
                new BufferedReader(new InputStreamReader(new ByteArrayInputStream(bytes), name))
                    .readLine());
      }
      return all.append(Charset.isSupported("no-such"))
          .append(URLEncoder.encode("a é", UTF_8))
          .toString();
    }
  }

  static final class Locales {
    private Locales() {}

    static String run() throws ParseException {
      List<Object> seen = new ArrayList<>();
      ZonedDateTime time = ZonedDateTime.of(2024, 3, 5, 17, 4, 0, 0, ZoneId.of("America/New_York"));
      for (Locale locale :
          List.of(
              Locale.GERMANY,
              Locale.UK,
              Locale.TAIWAN,
              new Locale("TR", "tr"),
              Locale.forLanguageTag("zh-Hant-MO"),
              Locale.forLanguageTag("es-MX"),
              Locale.forLanguageTag("ar-EG"),
              Locale.forLanguageTag("nb"),
              new Locale("th", "TH"))) {
        seen.add(String.format(locale, "%,.2f %tB %<tA", 1234567.891, time));
        seen.add(
            time.format(
                DateTimeFormatter.ofLocalizedDateTime(FormatStyle.FULL).withLocale(locale)));
        seen.add(
            new SimpleDateFormat("GGGG y MMMM EEEE zzzz", locale)
                .format(Date.from(time.toInstant())));
        seen.add(
            NumberFormat.getCurrencyInstance(locale).format(-9.5)
                + NumberFormat.getInstance(locale).parse("12"));
        seen.add(
            new MessageFormat("{0,number,percent} {1,choice,0#none|1#one}", locale)
                .format(new Object[] {0.5, 1}));
        seen.add(
            "Iıi".toUpperCase(locale)
                + "Iİ".toLowerCase(locale)
                + Locale.UK.getDisplayName(locale));
        seen.add(
            Collator.getInstance(locale).compare("ä", "z")
                + " "
                + Calendar.getInstance(locale).getFirstDayOfWeek());
        BreakIterator words = BreakIterator.getWordInstance(locale);
        words.setText("two words");
        seen.add(words.next() + Currency.getInstance("JPY").getDisplayName(locale));
      }
      return seen.toString();
    }
  }

  static final class Zones {
    private Zones() {}

    static String run() {
      Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone("Australia/Lord_Howe"));
      calendar.setTimeInMillis(1_700_000_000_000L);
      return List.of(
              LocalDateTime.parse("2024-03-31T02:30")
                  .atZone(ZoneId.of("Europe/Paris"))
                  .plusMonths(7),
              calendar.get(Calendar.HOUR_OF_DAY),
              calendar.getTime(),
              calendar.getTimeZone().getDisplayName(),
              Duration.between(Instant.EPOCH, calendar.toInstant()),
              java.time.chrono.JapaneseDate.of(2020, 1, 1),
              java.time.chrono.HijrahDate.of(1440, 1, 1),
              DateTimeFormatter.RFC_1123_DATE_TIME.format(
                  calendar.toInstant().atOffset(ZoneOffset.UTC)))
          .toString();
    }
  }

  static final class Patterns {
    private Patterns() {}

    static String run() {
      Scanner scanner = new Scanner("1,234 2.5 rest");
      return List.of(
              Pattern.compile("(?<word>\\p{IsGreek}+)\\X\\N{EURO SIGN}?\\p{InCyrillic}*+")
                  .matcher("a αβé€Ж")
                  .results()
                  .map(MatchResult::group)
                  .toList(),
              Pattern.compile("a\u030A", Pattern.CANON_EQ | Pattern.CASE_INSENSITIVE)
                  .matcher("å")
                  .matches(),
              "one two".replaceAll("(\\w)(?<=o)\\b", "$1!"),
              Normalizer.normalize("ﬁé", Normalizer.Form.NFKD).length(),
              scanner.nextInt() + scanner.nextDouble(),
              IDN.toASCII("bücher.example"),
              URI.create("a://b/c/../d?e").normalize())
          .toString();
    }
  }
}
