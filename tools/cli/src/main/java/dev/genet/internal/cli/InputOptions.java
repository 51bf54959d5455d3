package dev.genet.internal.cli;

import dev.genet.internal.model.cache.Cache;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** What the commands that analyse a program have in common. */
final class InputOptions {
  @Option(names = "--config", required = true, paramLabel = "FILE", description = "The genet.xml.")
  Path configuration;

  @Option(
      names = "--jdk",
      paramLabel = "HOME",
      description = "The enclave's JDK: 17, 21 or 25. Default: the running JDK.")
  Path jdk = Path.of(System.getProperty("java.home"));

  @Option(
      names = "--no-cache",
      description = "Does all the work anew, and neither reads nor writes the cache.")
  private boolean noCache;

  Cache cache() {
    return noCache ? Cache.NONE : Cache.ofUser();
  }
}
