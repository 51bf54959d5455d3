package dev.genet.internal.maven;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.partitioner.deploy.Deployment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.Component;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProjectHelper;
import org.jspecify.annotations.Nullable;

/**
 * Partitions the project's JAR, WAR or Spring Boot JAR, and attaches a copy of it with the proxies
 * and the enclave inside.
 */
@Mojo(
    name = "archive",
    defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
public final class ArchiveMojo extends BuildMojo {
  private static final String PACKAGE = "package";
  private static final Set<String> REPACKAGING_GOALS = Set.of("shade", "repackage");

  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  private MojoExecution execution;

  @SuppressWarnings("deprecation")
  @Component
  private MavenProjectHelper helper;

  /** The application's archive. By default the project's main artifact. */
  @Parameter(property = "genet.archive")
  private @Nullable File archive;

  /** Where the copy goes. By default app-genet.jar beside app.jar. */
  @Parameter(property = "genet.archiveOutput")
  private @Nullable File archiveOutput;

  /** The classifier with which the copy is installed and deployed. */
  @Parameter(property = "genet.classifier", defaultValue = "genet")
  private String classifier;

  @Override
  void run() throws IOException {
    requireLastToPackage();
    Path source = source();
    Path target = targetFor(source);
    build(
        Dependencies.beside(source, project).map(Dependencies::fileOf).toList(),
        new Deployment(source, target));
    helper.attachArtifact(
        project, FilenameUtils.getExtension(source.toString()), classifier, target.toFile());
    getLog().info("The one file to deploy is " + target + ".");
  }

  /** Or a script that takes target/*.war would find the plain archive, or an outdated copy. */
  @Override
  void whenSkipped() throws IOException {
    File source = sourceIfAny();
    if (source == null || !hasConfiguration()) {
      return;
    }
    requireLastToPackage();
    new Withdrawal(project, getLog()).of(source.toPath(), targetFor(source.toPath()));
  }

  private Path targetFor(Path source) {
    return archiveOutput != null ? archiveOutput.toPath() : Deployment.beside(source);
  }

  private @Nullable File sourceIfAny() {
    return archive != null ? archive : project.getArtifact().getFile();
  }

  private Path source() {
    File file = sourceIfAny();
    if (file == null || !file.isFile()) {
      throw new BadInputException(
          file == null ? project.getArtifactId() : file,
          "is not packaged yet. Run the archive goal in the package phase or after it. [GEN440]");
    }
    return file.toPath();
  }

  /** Within a phase Maven goes by the order of the POM, but for the packaging's own goal. */
  private void requireLastToPackage() {
    if (!PACKAGE.equals(execution.getLifecyclePhase())) {
      return;
    }
    List<Plugin> plugins = project.getBuildPlugins();
    for (Plugin later :
        plugins.subList(plugins.indexOf(execution.getPlugin()) + 1, plugins.size())) {
      if (later.getExecutions().stream().anyMatch(ArchiveMojo::repackages)) {
        throw new BadInputException(
            project.getFile(),
            "runs "
                + later.getArtifactId()
                + " after Genet, which would partition an unfinished archive. Declare"
                + " genet-maven-plugin after it. [GEN440]");
      }
    }
  }

  private static boolean repackages(PluginExecution other) {
    return (other.getPhase() == null || other.getPhase().equals(PACKAGE))
        && other.getGoals().stream().anyMatch(REPACKAGING_GOALS::contains);
  }
}
