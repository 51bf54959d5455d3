package dev.genet.internal.maven;

import dev.genet.internal.model.Revision;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.partitioner.Request;
import dev.genet.internal.partitioner.deploy.Deployment;
import dev.genet.internal.partitioner.driver.Driver;
import dev.genet.internal.partitioner.sign.SigningKey;
import dev.genet.internal.partitioner.sign.SigningKeys;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** What the goals that build an enclave share: their inputs, and what they log. */
abstract class BuildMojo extends JdkMojo {
  /** The genet.xml. */
  @Parameter(
      property = "genet.config",
      defaultValue = "${project.basedir}/src/main/genet/genet.xml")
  private File config;

  /** Signs with a key from this keystore, and not with the development key. */
  @Parameter(property = "genet.keystore")
  private @Nullable File keystore;

  /** The key, if the keystore has several. */
  @Parameter(property = "genet.alias")
  private @Nullable String alias;

  /** A file whose first line is the keystore's password. By default GENET_KEYSTORE_PASSWORD. */
  @Parameter(property = "genet.passwordFile")
  private @Nullable File passwordFile;

  /** Signs an sgx enclave with this PEM file, and not with a development key. */
  @Parameter(property = "genet.sgxKey")
  private @Nullable File sgxKey;

  /** Builds everything anew, and neither reads nor writes the cache. */
  @Parameter(property = "genet.noCache", defaultValue = "false")
  private boolean noCache;

  void build(List<Path> classPath, @Nullable Deployment deployment) throws IOException {
    SigningKey key =
        SigningKeys.choose(pathOf(keystore), alias, pathOf(passwordFile), Optional::empty);
    Request request =
        new Request(
            config.toPath(),
            classPath,
            coordinates(),
            Revision.in(
                project.getBasedir().toPath(),
                project.getGroupId() + ":" + project.getArtifactId() + ":" + project.getVersion()),
            output.toPath(),
            jdkHome(),
            key,
            pathOf(sgxKey),
            noCache ? Cache.NONE : Cache.ofUser());
    Driver.Outcome outcome = Driver.run(request, deployment, getLog()::info);
    outcome.warnings().forEach(warning -> getLog().warn(warning.toString()));
    if (outcome.wasUpToDate()) {
      getLog().info("The enclave in " + output + " is up to date.");
    } else {
      outcome.summary().forEach(getLog()::info);
    }
  }

  /** A library that only inherits the goal has none. */
  boolean hasConfiguration() {
    return config.exists();
  }

  private Map<Path, String> coordinates() throws IOException {
    Map<Path, String> coordinates = new HashMap<>();
    for (Artifact artifact : project.getArtifacts()) {
      if (artifact.getFile() != null && artifact.getFile().exists()) {
        coordinates.put(
            artifact.getFile().toPath().toRealPath(),
            artifact.getGroupId()
                + ":"
                + artifact.getArtifactId()
                + ":"
                + artifact.getBaseVersion());
      }
    }
    return coordinates;
  }
}
