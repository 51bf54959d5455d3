package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.chrono.ChronoLocalDate;
import java.time.chrono.Chronology;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;

/** Dates and times, old and new. */
@SuppressWarnings("JavaUtilDate")
final class TimeCodecs {
  private TimeCodecs() {}

  static List<Codec> table() {
    return Arrays.asList(
        ValueCodec.immutable(
            Instant.class,
            (time, out) -> out.data().putLong(time.getEpochSecond()).putInt(time.getNano()),
            in -> Instant.ofEpochSecond(in.data.getLong(), in.data.getInt())),
        ValueCodec.immutable(
            Duration.class,
            (time, out) -> out.data().putLong(time.getSeconds()).putInt(time.getNano()),
            in -> Duration.ofSeconds(in.data.getLong(), in.data.getInt())),
        ValueCodec.immutable(
                FileTime.class,
                (time, out) -> out.reference(time.toInstant()),
                in -> FileTime.from(in.require(0, Instant.class)))
            .madeOf(Instant.class),
        ValueCodec.immutable(
                ChronoLocalDate.class,
                (date, out) ->
                    out.data().putText(date.getChronology().getId()).putLong(date.toEpochDay()),
                in -> Chronology.of(in.data.getText()).dateEpochDay(in.data.getLong()))
            .when(type -> type != LocalDate.class && ChronoLocalDate.class.isAssignableFrom(type)),
        ValueCodec.text(Period.class, Period::toString, Period::parse),
        ValueCodec.text(LocalDate.class, LocalDate::toString, LocalDate::parse),
        ValueCodec.text(LocalTime.class, LocalTime::toString, LocalTime::parse),
        ValueCodec.text(LocalDateTime.class, LocalDateTime::toString, LocalDateTime::parse),
        ValueCodec.text(OffsetTime.class, OffsetTime::toString, OffsetTime::parse),
        ValueCodec.text(OffsetDateTime.class, OffsetDateTime::toString, OffsetDateTime::parse),
        ValueCodec.immutable(
            ZonedDateTime.class,
            (time, out) ->
                out.data()
                    .putText(time.toOffsetDateTime().toString())
                    .putText(time.getZone().getId()),
            in ->
                OffsetDateTime.parse(in.data.getText())
                    .atZoneSameInstant(ZoneId.of(in.data.getText()))),
        ValueCodec.immutable(
            Year.class,
            (year, out) -> out.data().putInt(year.getValue()),
            in -> Year.of(in.data.getInt())),
        ValueCodec.immutable(
            YearMonth.class,
            (month, out) -> out.data().putInt(month.getYear()).putByte(month.getMonthValue()),
            in -> YearMonth.of(in.data.getInt(), in.data.getByte())),
        ValueCodec.text(MonthDay.class, MonthDay::toString, MonthDay::parse),
        ValueCodec.text(ZoneOffset.class, ZoneOffset::getId, ZoneOffset::of),
        ValueCodec.text(ZoneId.class, ZoneId::getId, ZoneId::of).orSubclass(),
        ValueCodec.text(TimeZone.class, TimeCodecs::idOf, TimeZone::getTimeZone).orSubclass(),
        date(Date.class, () -> new Date(0)),
        date(java.sql.Date.class, () -> new java.sql.Date(0)),
        date(java.sql.Time.class, () -> new java.sql.Time(0)),
        ValueCodec.mutable(
            java.sql.Timestamp.class,
            () -> new java.sql.Timestamp(0),
            (time, out) -> out.data().putLong(time.getTime()).putInt(time.getNanos()),
            (time, in) -> {
              time.setTime(in.data.getLong());
              time.setNanos(in.data.getInt());
            }),
        ValueCodec.mutable(
            GregorianCalendar.class,
            () -> new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.ROOT),
            TimeCodecs::writeCalendar,
            TimeCodecs::readCalendar),
        ValueCodec.text(Clock.class, Clocks::print, Clocks::parse).orSubclass());
  }

  private static <T extends Date> Codec date(Class<T> type, ValueCodec.Blank<T> empty) {
    return ValueCodec.mutable(
        type,
        empty,
        (date, out) -> out.data().putLong(date.getTime()),
        (date, in) -> date.setTime(in.data.getLong()));
  }

  private static String idOf(TimeZone zone) {
    if (!TimeZone.getTimeZone(zone.getID()).hasSameRules(zone)) {
      throw new Refusal("a time zone has rules of its own. Pass a ZoneId [GEN625]");
    }
    return zone.getID();
  }

  private static void writeCalendar(GregorianCalendar calendar, NodeWriter out) {
    out.data()
        .putText(idOf(calendar.getTimeZone()))
        .putLong(calendar.getGregorianChange().getTime())
        .putBoolean(calendar.isLenient())
        .putInt(calendar.getFirstDayOfWeek())
        .putInt(calendar.getMinimalDaysInFirstWeek())
        // Asking the calendar itself would settle fields that are still being set.
        .putLong(((Calendar) calendar.clone()).getTimeInMillis());
  }

  private static void readCalendar(GregorianCalendar calendar, Node in) {
    calendar.setTimeZone(TimeZone.getTimeZone(in.data.getText()));
    calendar.setGregorianChange(new Date(in.data.getLong()));
    calendar.setLenient(in.data.getBoolean());
    calendar.setFirstDayOfWeek(in.data.getInt());
    calendar.setMinimalDaysInFirstWeek(in.data.getInt());
    calendar.setTimeInMillis(in.data.getLong());
  }
}
