package dev.genet.internal.partitioner.driver;

import dev.genet.internal.model.Diagnostic;
import dev.genet.internal.model.Platform;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.partitioner.Partitioner;
import dev.genet.internal.partitioner.Request;
import dev.genet.internal.partitioner.Result;
import dev.genet.internal.partitioner.deploy.Deployment;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What every front end calls: builds the output, unless that is what a build would write. */
public final class Driver {
  /** A build's words, which are the same when its output is found up to date. */
  public record Outcome(boolean wasUpToDate, List<String> summary, List<Diagnostic> warnings) {}

  private Driver() {}

  /** With a deployment, the request's class path is what its archive needs beside itself. */
  public static Outcome run(
      Request request, @Nullable Deployment deployment, Consumer<String> progress) {
    Platform.requireLinux();
    return run(
        request,
        deployment,
        () ->
            deployment == null
                ? Partitioner.run(request, progress)
                : deployment.run(request, progress));
  }

  static Outcome run(Request request, @Nullable Deployment deployment, Supplier<Result> pipeline) {
    try (Cache cache = request.cache().forOneBuild()) {
      Stamp stamp = new Stamp(request, deployment, cache);
      Result earlier = stamp.resultIfCurrent();
      if (earlier != null) {
        return new Outcome(true, earlier.summary(), earlier.warnings());
      }
      Result result = pipeline.get();
      stamp.save(result);
      return new Outcome(false, result.summary(), result.warnings());
    }
  }
}
