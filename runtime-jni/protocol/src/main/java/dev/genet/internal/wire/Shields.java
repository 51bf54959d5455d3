package dev.genet.internal.wire;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What genet.xml says about shields. */
public final class Shields {

  /** Each shielded entry class's shield, by binary names. */
  public final SortedMap<String, String> byEntry;

  public final @Nullable String insecureKeyFile;
  public final boolean withholdMessages;

  /** The public key of the data's owner, in Base64. */
  public final @Nullable String owner;

  public Shields(
      Map<String, String> byEntry,
      @Nullable String insecureKeyFile,
      boolean withholdMessages,
      @Nullable String owner) {
    this.owner = owner;
    this.byEntry = Collections.unmodifiableSortedMap(new TreeMap<>(byEntry));
    this.insecureKeyFile = insecureKeyFile;
    this.withholdMessages = withholdMessages;
  }

  void write(Message out) {
    out.putCount(byEntry.size());
    byEntry.forEach((entry, shield) -> out.putText(entry).putText(shield));
    out.putText(insecureKeyFile).putBoolean(withholdMessages).putText(owner);
  }

  static Shields read(Cursor in) {
    Map<String, String> byEntry = new HashMap<>();
    for (int count = in.getLength(); count > 0; count--) {
      byEntry.put(in.getText(), in.getText());
    }
    return new Shields(byEntry, in.getOptionalText(), in.getBoolean(), in.getOptionalText());
  }
}
