package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.integration.Lowered;
import dev.genet.internal.model.integration.Lowering;
import java.nio.file.Path;

/** What the analyses start from: the lowered program, and genet.xml resolved against it. */
public record Application(Program program, Configuration configuration) {
  public static Application read(Path genetXml, Program loaded, Diagnostics diagnostics) {
    return of(ConfigurationFile.read(genetXml, diagnostics), loaded, diagnostics);
  }

  /** Throws with all errors, its own and those already in {@code diagnostics}. */
  public static Application of(ConfigurationFile file, Program loaded, Diagnostics diagnostics) {
    Lowered lowered =
        Lowering.lower(loaded, file.entryClassesIn(loaded), file.includedNames(), diagnostics);
    return new Application(lowered.program(), ConfigurationReader.read(file, lowered, diagnostics));
  }
}
