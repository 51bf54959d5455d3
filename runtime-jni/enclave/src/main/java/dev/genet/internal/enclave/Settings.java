package dev.genet.internal.enclave;

import dev.genet.internal.shield.KeyFile;
import dev.genet.internal.shield.Provisioned;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.HostDefaults;

/** Takes from the host the properties and variables that genet.xml names, and no others. */
final class Settings {
  private Settings() {}

  /** Call it before {@link JdkMisses#listen}, since the host may name a shredded charset. */
  static void apply(Boundary boundary, Cursor untrusted) {
    Defaults.apply(new HostDefaults(untrusted), boundary.settings);
    for (String name : boundary.settings) {
      String property = untrusted.getOptionalText();
      String variable = untrusted.getOptionalText();
      if (property != null) {
        System.setProperty(name, property);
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
  }
}
