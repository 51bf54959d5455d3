package dev.genet.internal.gradle.worker;

import dev.genet.internal.audit.AuditException;
import dev.genet.internal.audit.Budget;
import dev.genet.internal.audit.Demands;
import dev.genet.internal.image.ImageRequest;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostic;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.Revision;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.config.ConfigurationFile;
import dev.genet.internal.partitioner.JvmRequest;
import dev.genet.internal.partitioner.Request;
import dev.genet.internal.partitioner.deploy.Deployment;
import dev.genet.internal.partitioner.driver.Driver;
import dev.genet.internal.partitioner.sign.SigningKeys;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.gradle.api.GradleException;
import org.gradle.api.logging.Logger;
import org.gradle.api.logging.Logging;
import org.jspecify.annotations.Nullable;

/** Carries out each kind of order, with what the command and the Maven plugin call too. */
final class Jobs {
  private static final Logger LOG = Logging.getLogger(Jobs.class);

  private Jobs() {}

  static void run(Order order) {
    try {
      if (order instanceof Order.Survey survey) {
        survey(survey);
      } else if (order instanceof Order.Partition partition) {
        partition(partition);
      } else if (order instanceof Order.Verify verify) {
        verify(verify);
      } else if (order instanceof Order.Image image) {
        image(image);
      } else {
        trimmedJvm((Order.TrimmedJvm) order);
      }
    } catch (BadInputException | AuditException e) {
      if (e instanceof BadInputException mistake) {
        warn(mistake.warnings());
      }
      throw new GradleException(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void survey(Order.Survey order) throws IOException {
    ConfigurationFile file = ConfigurationFile.read(order.config().toPath(), new Diagnostics());
    List<String> lines = new ArrayList<>();
    file.namedFiles().forEach(named -> lines.add(named.toString()));
    if (order.needsDevelopmentKey()) {
      lines.add(SigningKeys.developmentKey().toAbsolutePath().toString());
    }
    if (file.needsInstalledParts()) {
      lines.add(Order.Survey.INSTALLED_PARTS);
    }
    Files.write(order.list().toPath(), lines);
  }

  private static void partition(Order.Partition order) throws IOException {
    Map<Path, String> coordinates = new HashMap<>();
    for (Map.Entry<File, String> library : order.coordinates().entrySet()) {
      coordinates.put(library.getKey().toPath().toRealPath(), library.getValue());
    }
    Request request =
        new Request(
            order.config().toPath(),
            pathsOf(order.classPath()),
            coordinates,
            Revision.in(order.projectFolder().toPath(), order.ownCoordinates()),
            order.output().toPath(),
            order.jdk().toPath(),
            SigningKeys.choose(
                pathOf(order.keystore()),
                order.alias(),
                pathOf(order.passwordFile()),
                Optional::empty),
            pathOf(order.sgxKey()),
            order.noCache() ? Cache.NONE : Cache.ofUser());
    Driver.Outcome outcome =
        Driver.run(
            request,
            new Deployment(order.archive().toPath(), order.archiveOutput().toPath()),
            LOG::info);
    warn(outcome.warnings());
    outcome.summary().forEach(LOG::lifecycle);
    LOG.lifecycle("The one file to deploy is {}.", order.archiveOutput().toString());
  }

  private static void verify(Order.Verify order) throws IOException {
    Path folder = order.folder().toPath();
    Demands.Finding finding =
        new Demands(pathOf(order.signer()), order.release(), null, null).check(folder);
    List<String> problems =
        finding.problems().isEmpty()
            ? new Budget(
                    order.maxClasses(),
                    order.maxMethods(),
                    pathOf(order.baseline()),
                    order.failOnChange())
                .problemsOf(folder, LOG::error)
            : finding.problems();
    if (!problems.isEmpty()) {
      throw new GradleException(folder + ": " + String.join(" ", problems));
    }
    finding.summary().forEach(LOG::lifecycle);
    Files.write(order.report().toPath(), finding.summary());
  }

  private static void image(Order.Image order) {
    String base = order.base();
    new ImageRequest(
            order.archive().toPath(),
            pathsOf(order.libraries()),
            order.mainClass(),
            base == null ? null : ImageRequest.baseFrom(order.projectFolder().toPath(), base),
            order.name(),
            order.destination(),
            order.output().toPath())
        .write(LOG::info)
        .forEach(LOG::lifecycle);
    LOG.lifecycle("The image is {}.", order.output().toString());
  }

  private static void trimmedJvm(Order.TrimmedJvm order) {
    JvmRequest request =
        new JvmRequest(
            JvmRequest.compilerNamed(order.compiler()),
            false,
            order.jdk().toPath(),
            pathOf(order.source()));
    LOG.lifecycle("The trimmed JVM is in {}", request.build(LOG::lifecycle).toString());
  }

  private static void warn(List<Diagnostic> warnings) {
    warnings.forEach(warning -> LOG.warn("warning: {}", warning.toString()));
  }

  /** Gradle lists folders of classes and resources that it had no reason to make. */
  private static List<Path> pathsOf(List<File> files) {
    return files.stream().filter(File::exists).map(File::toPath).toList();
  }

  private static @Nullable Path pathOf(@Nullable File file) {
    return file == null ? null : file.toPath();
  }
}
