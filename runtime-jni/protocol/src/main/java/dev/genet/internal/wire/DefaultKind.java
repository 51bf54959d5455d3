package dev.genet.internal.wire;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** What a JVM takes from its machine or its command line, unless genet.xml says otherwise. */
public enum DefaultKind {
  LOCALE("locale", "user.language user.country"),
  ZONE("zone", "user.timezone"),
  CHARSET("charset", "file.encoding"),
  ASSERTIONS("assertions", "-ea");

  /** Of the enclave's JVM: the attributes that the {@code Jvm} rule lacks, parted by commas. */
  public static final String UNPINNED_PROPERTY = "unpinned.defaults";

  /** Of the {@code Jvm} rule, which pins it. */
  public final String attribute;

  private final String settings;

  DefaultKind(String attribute, String settings) {
    this.attribute = attribute;
    this.settings = settings;
  }

  /** Whether the enclave takes the host's, given the names in its {@code Setting} rules. */
  public boolean isFollowed(Collection<String> names) {
    for (String setting : settings()) {
      if (names.contains(setting)) {
        return true;
      }
    }
    return false;
  }

  /** The two sentences that say how to choose it. */
  public String remedies(String value) {
    return "Pin it with <Jvm "
        + attribute
        + "=\""
        + value
        + "\"/> in genet.xml. Or follow the host with <Setting>"
        + String.join("</Setting> <Setting>", settings())
        + "</Setting>, which lets the host choose the value.";
  }

  private List<String> settings() {
    return Arrays.asList(settings.split(" ", -1));
  }
}
