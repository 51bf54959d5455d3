package dev.genet.internal.enclave;

import dev.genet.internal.shield.KeyFile;
import dev.genet.internal.shield.Provisioned;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Cursor;
import java.util.Locale;

/** Takes from the host the properties and variables that genet.xml names, and no others. */
final class Settings {
  private Settings() {}

  static void apply(Boundary boundary, Cursor untrusted) {
    for (String name : boundary.settings) {
      String property = untrusted.getOptionalText();
      String variable = untrusted.getOptionalText();
      if (property != null) {
        System.setProperty(name, property);
      } else if (name.equals("user.timezone")) {
        // A JVM sets this property only once it has worked out its zone.
        System.clearProperty(name);
      }
      if (variable != null) {
        OwnProcess.setVariable(name, variable);
      }
    }
    System.clearProperty(Provisioned.FOLDER_PROPERTY);
    System.clearProperty(KeyFile.PROPERTY);
    if (boundary.shields.insecureKeyFile != null) {
      System.setProperty(KeyFile.PROPERTY, boundary.shields.insecureKeyFile);
    }
    // The JVM chose its locale before the settings came.
    Locale given =
        new Locale(
            System.getProperty("user.language", ""),
            System.getProperty("user.country", ""),
            System.getProperty("user.variant", ""));
    Locale chosen = Locale.getDefault();
    if (!given.equals(new Locale(chosen.getLanguage(), chosen.getCountry(), chosen.getVariant()))) {
      Locale.setDefault(given);
    }
  }
}
