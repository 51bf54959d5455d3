package dev.genet.internal.maven;

import dev.genet.internal.audit.AuditException;
import dev.genet.internal.audit.FolderVerifier;
import dev.genet.internal.model.BadInputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** What all goals share: the output folder, skipping, and how mistakes are reported. */
abstract class GenetMojo extends AbstractMojo {
  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  /** The folder that holds enclave.jar, host.jar and the runtime. */
  @Parameter(property = "genet.output", defaultValue = "${project.build.directory}/genet")
  File output;

  /** Builds no enclave. The archive goal then leaves no archive either. */
  @Parameter(property = "genet.skip", defaultValue = "false")
  private boolean skip;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    try {
      if (!appliesToProject()) {
        getLog().info("Skipped.");
      } else if (skip) {
        getLog().info("Skipped.");
        whenSkipped();
      } else {
        run();
      }
    } catch (BadInputException | AuditException e) {
      if (e instanceof BadInputException mistake) {
        mistake.warnings().forEach(warning -> getLog().warn(warning.toString()));
      }
      throw new MojoFailureException(System.lineSeparator() + e.getMessage());
    } catch (IOException e) {
      throw new MojoExecutionException(e.toString(), e);
    }
  }

  abstract void run() throws IOException;

  void whenSkipped() throws IOException {}

  /** A parent passes the goal on to its modules, and has no classes of its own. */
  boolean appliesToProject() {
    return !project.getPackaging().equals("pom");
  }

  static @Nullable Path pathOf(@Nullable File file) {
    return file == null ? null : file.toPath();
  }

  Path inBuildFolder(String name) {
    return Path.of(project.getBuild().getDirectory(), name);
  }

  Path existingOutput() {
    if (!FolderVerifier.looksLikeOutput(output.toPath())) {
      throw new BadInputException(
          output, "holds no enclave. Run the partition goal first. [GEN440]");
    }
    return output.toPath();
  }
}
