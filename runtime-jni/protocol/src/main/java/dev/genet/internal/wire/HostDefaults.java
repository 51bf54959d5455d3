package dev.genet.internal.wire;

/**
 * The host's defaults, as its first message gives them. Only the host has the data to compare them
 * with an enclave's that genet.xml does not pin: English, UTC and UTF-8. If it lies, it gets
 * refusals, or results for those.
 */
public final class HostDefaults {
  /** No real name is as long, and messages quote them. */
  private static final int LONGEST_NAME = 200;

  /** These three are language tags. */
  public final String locale;

  public final String displayLocale;
  public final String formatLocale;
  public final String zone;
  public final String charset;

  /** The bits below. */
  private final int facts;

  public static final int OTHER_NAME = 1;
  public static final int OTHER_LANGUAGE = 1 << 1;

  /** Names of months and the like, date patterns, collation, and breaks in text. */
  public static final int OTHER_WORDS = 1 << 2;

  public static final int OTHER_CASING = 1 << 3;
  public static final int OTHER_DIGITS = 1 << 4;
  public static final int OTHER_NUMBERS = 1 << 5;
  public static final int OTHER_WEEKS = 1 << 6;
  public static final int OTHER_CALENDAR = 1 << 7;
  public static final int OTHER_ZONE_RULES = 1 << 8;
  public static final int OTHER_THAN_ASCII = 1 << 9;
  public static final int HAS_ASSERTIONS = 1 << 10;

  public HostDefaults(Cursor untrusted) {
    locale = nameIn(untrusted);
    displayLocale = nameIn(untrusted);
    formatLocale = nameIn(untrusted);
    zone = nameIn(untrusted);
    charset = nameIn(untrusted);
    facts = untrusted.getInt();
  }

  public boolean has(int fact) {
    return (facts & fact) != 0;
  }

  private static String nameIn(Cursor untrusted) {
    String name = untrusted.getText();
    return name.substring(0, Math.min(name.length(), LONGEST_NAME));
  }
}
