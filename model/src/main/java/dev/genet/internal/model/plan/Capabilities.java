package dev.genet.internal.model.plan;

import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.config.Confinement;
import dev.genet.internal.model.config.Jvm;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What runs the enclave, and what it gets from its host.
 *
 * @param settings the names of properties and variables
 * @param nativeLibraries the files, by the name that they get in the enclave
 * @param owner the public key of the data's owner, in Base64
 */
public record Capabilities(
    Confinement confinement,
    Jvm jvm,
    List<String> settings,
    SortedMap<String, Path> nativeLibraries,
    @Nullable String insecureKeyFile,
    @Nullable String owner) {
  public Capabilities {
    settings = List.copyOf(settings);
    nativeLibraries = Frozen.map(nativeLibraries);
  }

  public static Capabilities of(Configuration configuration) {
    return new Capabilities(
        configuration.confinement(),
        configuration.jvm(),
        configuration.settings(),
        configuration.nativeLibraries(),
        configuration.boundary().insecureKeyFile(),
        configuration.boundary().owner());
  }
}
