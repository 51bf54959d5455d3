package dev.genet.internal.base;

import java.time.ZoneId;
import java.util.Date;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The default time zone where the host has another. It is UTC, and reports each use. */
public final class StandInZone extends TimeZone {
  private static final long serialVersionUID = 1L;

  /** Known by its identity, since no class can extend {@link ZoneId}. */
  private static volatile @Nullable Object id;

  /** A zone whose ID is the default's would share its {@link ZoneId}, so this takes a rare one. */
  public StandInZone() {
    setID("Etc/UCT");
  }

  static void use() {
    DefaultsWatch.use(
        DefaultsWatch.ZONE,
        "java.util.Calendar.setTimeInMillis java.util.TimeZone.toZoneId"
            + " java.text.SimpleDateFormat.initializeDefaultCentury");
  }

  static boolean isId(Object zone) {
    return zone == id;
  }

  private static synchronized ZoneId id() {
    if (id == null) {
      id = ZoneId.of("UTC");
    }
    return (ZoneId) id;
  }

  @Override
  public ZoneId toZoneId() {
    return id();
  }

  @Override
  public String getID() {
    use();
    return super.getID();
  }

  @Override
  public int getRawOffset() {
    use();
    return 0;
  }

  @Override
  public int getOffset(int era, int year, int month, int day, int dayOfWeek, int milliseconds) {
    return getRawOffset();
  }

  @Override
  public void setRawOffset(int millis) {
    use();
  }

  @Override
  public boolean useDaylightTime() {
    use();
    return false;
  }

  @Override
  public boolean inDaylightTime(Date date) {
    return useDaylightTime();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (other instanceof TimeZone && !(other instanceof StandInZone)) {
      use();
    }
    return other instanceof StandInZone;
  }

  @Override
  public int hashCode() {
    return 0;
  }

  @Override
  public String toString() {
    return getID();
  }
}
