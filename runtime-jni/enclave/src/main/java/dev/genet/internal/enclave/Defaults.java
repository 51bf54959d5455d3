package dev.genet.internal.enclave;

import dev.genet.internal.base.DefaultsWatch;
import dev.genet.internal.base.StandInCharset;
import dev.genet.internal.base.StandInZone;
import dev.genet.internal.shield.Redaction;
import dev.genet.internal.wire.DefaultKind;
import dev.genet.internal.wire.HostDefaults;
import dev.genet.internal.wire.Secrecy;
import dev.genet.internal.wire.ShreddedKeys;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;

/**
 * Sets the locale, the time zone, the charset and assertions. Each is pinned by genet.xml, or
 * follows the host, or else may be used only where the host's would give the same result.
 */
final class Defaults implements DefaultsWatch.Listener {
  private final HostDefaults untrusted;
  private final List<String> settings;
  private final String unpinned = System.getProperty(DefaultKind.UNPINNED_PROPERTY, "");

  private Defaults(HostDefaults untrusted, List<String> settings) {
    this.untrusted = untrusted;
    this.settings = settings;
  }

  static void apply(HostDefaults untrusted, List<String> settings) {
    Defaults defaults = new Defaults(untrusted, settings);
    int differences = defaults.applyLocale() | defaults.applyCharset() | defaults.applyAssertions();
    // The zone waits for its first use, so that other enclaves need no code or data for it.
    boolean settlesZone =
        DefaultKind.ZONE.isFollowed(settings)
            || (defaults.isUnchosen(DefaultKind.ZONE)
                && untrusted.has(HostDefaults.OTHER_ZONE_RULES));
    // Loading a class uses the default locale, so what answers a report must be loaded by then.
    boolean unused = RefusedUses.isSpared("");
    unused = isSecret(0);
    DefaultsWatch.report(
        defaults, differences | (settlesZone ? DefaultsWatch.ZONE : 0), settlesZone);
  }

  private boolean isUnchosen(DefaultKind kind) {
    return unpinned.contains(kind.attribute) && !kind.isFollowed(settings);
  }

  private int applyLocale() {
    if (DefaultKind.LOCALE.isFollowed(settings)) {
      Locale.setDefault(Locale.forLanguageTag(untrusted.locale));
      Locale.setDefault(Locale.Category.DISPLAY, Locale.forLanguageTag(untrusted.displayLocale));
      Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag(untrusted.formatLocale));
    }
    if (!isUnchosen(DefaultKind.LOCALE) || !untrusted.has(HostDefaults.OTHER_NAME)) {
      return 0;
    }
    DefaultsWatch.replaceLocale(untrusted.locale);
    return DefaultsWatch.NAME
        | bitFor(HostDefaults.OTHER_LANGUAGE, DefaultsWatch.LANGUAGE)
        | bitFor(HostDefaults.OTHER_WORDS, DefaultsWatch.WORDS)
        | bitFor(HostDefaults.OTHER_CASING, DefaultsWatch.CASING)
        | bitFor(HostDefaults.OTHER_DIGITS, DefaultsWatch.DIGITS)
        | bitFor(HostDefaults.OTHER_NUMBERS, DefaultsWatch.NUMBERS)
        | bitFor(HostDefaults.OTHER_WEEKS, DefaultsWatch.WEEKS)
        | bitFor(HostDefaults.OTHER_CALENDAR, DefaultsWatch.CALENDAR);
  }

  private int applyCharset() {
    // While the JDK starts it knows only the charsets of java.base, and takes UTF-8 for any other.
    String configured = System.getProperty("file.encoding");
    if (!Charset.defaultCharset().name().equals(configured)) {
      DefaultsWatch.setCharset(Charset.forName(configured));
    }
    boolean followed = DefaultKind.CHARSET.isFollowed(settings);
    if ((!followed && !isUnchosen(DefaultKind.CHARSET))
        || untrusted.charset.equals(Charset.defaultCharset().name())) {
      return 0;
    }
    if (followed) {
      try {
        DefaultsWatch.followCharset(Charset.forName(untrusted.charset));
        return 0;
      } catch (IllegalArgumentException shredded) {
        // A call that needs it says so.
      }
    }
    DefaultsWatch.setCharset(new StandInCharset());
    return DefaultsWatch.CHARSET | bitFor(HostDefaults.OTHER_THAN_ASCII, DefaultsWatch.ASCII);
  }

  /** Only running an assertion shows whether it fails. With secrets, the host may not ask that. */
  private int applyAssertions() {
    boolean onHost = untrusted.has(HostDefaults.HAS_ASSERTIONS);
    boolean tried =
        onHost
            && isUnchosen(DefaultKind.ASSERTIONS)
            && !Secrecy.isOn()
            && !Redaction.isWithholding();
    if (tried || DefaultKind.ASSERTIONS.isFollowed(settings)) {
      ClassLoader.getSystemClassLoader().setDefaultAssertionStatus(onHost);
    }
    return tried ? DefaultsWatch.ASSERTIONS : 0;
  }

  private int bitFor(int fact, int difference) {
    return untrusted.has(fact) ? difference : 0;
  }

  @Override
  public void settleZone() {
    TimeZone followed =
        DefaultKind.ZONE.isFollowed(settings) ? TimeZone.getTimeZone(untrusted.zone) : null;
    // For a name that it does not know, the JDK gives GMT.
    TimeZone.setDefault(
        followed != null && followed.getID().equals(untrusted.zone) ? followed : new StandInZone());
  }

  @Override
  public void onUse(int difference, String spared) {
    if (!RefusedUses.isSpared(spared)) {
      throw RefusedUses.refuse(explain(difference, ""));
    }
  }

  /** The host picks its own defaults, so a refusal must not show it what a secret text holds. */
  @Override
  public void onText(int difference, int affected) {
    boolean secret = isSecret(affected);
    if ((secret || affected != 0) && !RefusedUses.isSpared("")) {
      String detail = secret ? " on a text that may be secret, whatever it holds" : "";
      throw RefusedUses.refuse(explain(difference, detail));
    }
  }

  private static boolean isSecret(int ofText) {
    return Secrecy.isOn()
        ? Secrecy.labelOf(new byte[] {(byte) ofText}, 0, 1) != 0
        : Redaction.isWithholding();
  }

  /** The locale matters only if the host's or the enclave's would find a bundle of its own. */
  @Override
  public void onBundle(String baseName) {
    // A tag has a language, perhaps a script of four letters, and perhaps a country.
    String[] parts = (untrusted.locale + "--").split("-", -1);
    boolean hasScript = parts[1].length() == 4;
    String country = parts[hasScript ? 2 : 1];
    String language = baseName + '_' + parts[0];
    String script = language + '_' + (hasScript ? parts[1] : "");
    if ((!parts[0].equals("en") && (hasBundle(language) || hasBundle(baseName + "_en")))
        || hasBundle(language + '_' + country)
        || hasBundle(script)
        || hasBundle(script + '_' + country)) {
      onUse(DefaultsWatch.NAME, "sun. com.sun. jdk.");
    }
  }

  private static boolean hasBundle(String name) {
    String path = name.replace('.', '/');
    return Contents.JAR.getEntry(path + ".properties") != null
        || Contents.JAR.getEntry(path + ".class") != null
        || Shredded.has(ShreddedKeys.ofResource(path + ".properties"))
        || Shredded.has(ShreddedKeys.ofClass(name));
  }

  private String explain(int difference, String detail) {
    switch (difference) {
      case DefaultsWatch.ASSERTIONS:
        return "An assertion fails in the enclave. The host has assertions on, and genet.xml does"
            + " not say whether the enclave has. "
            + DefaultKind.ASSERTIONS.remedies("true")
            + " [GEN646]";
      case DefaultsWatch.ZONE:
        return DefaultKind.ZONE.isFollowed(settings)
            ? "The enclave's JDK lacks the host's time zone, "
                + untrusted.zone
                + ". Give the host another, or pin one with <Jvm zone> in place of the <Setting>. [GEN645]"
            : explain(DefaultKind.ZONE, untrusted.zone, detail);
      case DefaultsWatch.CHARSET:
      case DefaultsWatch.ASCII:
        return DefaultKind.CHARSET.isFollowed(settings)
            ? "The enclave's JDK lacks the host's charset. Add to genet.xml: "
                + Shredded.include("charset:" + untrusted.charset)
                + " [GEN645]"
            : explain(DefaultKind.CHARSET, untrusted.charset, detail);
      default:
        return explain(
            DefaultKind.LOCALE,
            untrusted.formatLocale.equals("en") ? untrusted.locale : untrusted.formatLocale,
            detail);
    }
  }

  private static String explain(DefaultKind kind, String ofHost, String detail) {
    return "The enclave's code uses the default "
        + kind.attribute
        + detail
        + ". The host's is "
        + ofHost
        + ", which could give another result, and genet.xml chooses none. "
        + kind.remedies(ofHost)
        + " [GEN644]";
  }
}
