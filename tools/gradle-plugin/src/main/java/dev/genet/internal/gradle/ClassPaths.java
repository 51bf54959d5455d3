package dev.genet.internal.gradle;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.ConfigurationContainer;
import org.gradle.api.artifacts.component.ModuleComponentIdentifier;
import org.gradle.api.artifacts.result.ResolvedArtifactResult;
import org.gradle.api.attributes.Bundling;
import org.gradle.api.attributes.Category;
import org.gradle.api.attributes.LibraryElements;
import org.gradle.api.attributes.Usage;
import org.gradle.api.attributes.java.TargetJvmEnvironment;
import org.gradle.api.model.ObjectFactory;
import org.gradle.api.plugins.JavaPlugin;

/** What Gradle resolves for Genet: the tool itself, and the application's libraries. */
final class ClassPaths {
  private static final String GROUP = "dev.genet";

  private ClassPaths() {}

  /**
   * From where the plugin came, or from the project's repositories if another build script got it.
   */
  static Configuration ofTool(Project project) {
    ConfigurationContainer ofScript = project.getBuildscript().getConfigurations();
    boolean asksForPlugin =
        ofScript.getByName("classpath").getDependencies().stream()
            .anyMatch(dependency -> GROUP.equals(dependency.getGroup()));
    Configuration tool =
        (asksForPlugin ? ofScript : project.getConfigurations())
            .detachedConfiguration(
                project.getDependencies().create(GROUP + ":genet-cli:" + version()));
    askForJars(tool, project.getObjects());
    return tool;
  }

  /** With what is only compiled against: the enclave has no container to provide that. */
  static Configuration ofApplication(Project project) {
    ConfigurationContainer all = project.getConfigurations();
    Configuration libraries = all.create("genetClasspath");
    libraries.setCanBeConsumed(false);
    libraries.setDescription("What the enclave may take classes from.");
    libraries.extendsFrom(
        all.getByName(JavaPlugin.IMPLEMENTATION_CONFIGURATION_NAME),
        all.getByName(JavaPlugin.RUNTIME_ONLY_CONFIGURATION_NAME),
        all.getByName(JavaPlugin.COMPILE_ONLY_CONFIGURATION_NAME));
    libraries.shouldResolveConsistentlyWith(
        all.getByName(JavaPlugin.RUNTIME_CLASSPATH_CONFIGURATION_NAME));
    askForJars(libraries, project.getObjects());
    return libraries;
  }

  static Map<File, String> coordinatesOf(Set<ResolvedArtifactResult> artifacts) {
    Map<File, String> coordinates = new HashMap<>();
    for (ResolvedArtifactResult artifact : artifacts) {
      if (artifact.getId().getComponentIdentifier() instanceof ModuleComponentIdentifier module) {
        coordinates.put(
            artifact.getFile(),
            module.getGroup() + ":" + module.getModule() + ":" + module.getVersion());
      }
    }
    return coordinates;
  }

  private static void askForJars(Configuration configuration, ObjectFactory objects) {
    configuration
        .getAttributes()
        .attribute(Usage.USAGE_ATTRIBUTE, objects.named(Usage.class, Usage.JAVA_RUNTIME))
        .attribute(Category.CATEGORY_ATTRIBUTE, objects.named(Category.class, Category.LIBRARY))
        .attribute(Bundling.BUNDLING_ATTRIBUTE, objects.named(Bundling.class, Bundling.EXTERNAL))
        .attribute(
            LibraryElements.LIBRARY_ELEMENTS_ATTRIBUTE,
            objects.named(LibraryElements.class, LibraryElements.JAR))
        .attribute(
            TargetJvmEnvironment.TARGET_JVM_ENVIRONMENT_ATTRIBUTE,
            objects.named(TargetJvmEnvironment.class, TargetJvmEnvironment.STANDARD_JVM));
  }

  private static String version() {
    try (InputStream in =
        ClassPaths.class.getResourceAsStream("/META-INF/gradle-plugins/dev.genet.properties")) {
      Properties plugin = new Properties();
      plugin.load(in);
      return plugin.getProperty("version");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
