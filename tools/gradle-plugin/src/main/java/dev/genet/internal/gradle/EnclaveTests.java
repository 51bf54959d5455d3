package dev.genet.internal.gradle;

import java.util.List;
import org.gradle.api.Project;
import org.gradle.api.artifacts.ConfigurationContainer;
import org.gradle.api.file.Directory;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.junitplatform.JUnitPlatformOptions;
import org.gradle.api.tasks.testing.testng.TestNGOptions;
import org.gradle.process.CommandLineArgumentProvider;

/** The source set and the task whose tests run against the partitioned program. */
final class EnclaveTests {
  private static final String NAME = "genetTest";

  private EnclaveTests() {}

  static TaskProvider<Test> register(Project project, Provider<Directory> output) {
    SourceSet tests = addSourceSet(project);
    TaskProvider<Test> task =
        project
            .getTasks()
            .register(
                NAME,
                Test.class,
                test -> {
                  test.setGroup("verification");
                  test.setDescription(
                      "Runs the tests in src/genetTest against the partitioned program.");
                  test.setTestClassesDirs(tests.getOutput().getClassesDirs());
                  test.setClasspath(
                      project.files(
                          output.map(folder -> folder.file("host.jar")),
                          tests.getRuntimeClasspath()));
                  test.getModularity().getInferModulePath().set(false);
                  test.getInputs()
                      .dir(output)
                      .withPropertyName("enclave")
                      .withPathSensitivity(PathSensitivity.RELATIVE);
                  test.getJvmArgumentProviders()
                      .add(
                          new NativeAccess(
                              test.getJavaLauncher()
                                  .map(
                                      java ->
                                          java.getMetadata()
                                              .getLanguageVersion()
                                              .canCompileOrRun(17))));
                  test.shouldRunAfter(JavaPlugin.TEST_TASK_NAME);
                });
    project.afterEvaluate(
        evaluated ->
            task.configure(
                test ->
                    useFrameworkOf(
                        project.getTasks().named(JavaPlugin.TEST_TASK_NAME, Test.class).get(),
                        test)));
    return task;
  }

  private static SourceSet addSourceSet(Project project) {
    SourceSetContainer sets = project.getExtensions().getByType(SourceSetContainer.class);
    SourceSet main = sets.getByName(SourceSet.MAIN_SOURCE_SET_NAME);
    SourceSet tests = sets.create(NAME);
    tests.setCompileClasspath(main.getOutput().plus(tests.getCompileClasspath()));
    tests.setRuntimeClasspath(
        project.files(tests.getOutput(), main.getOutput(), tests.getRuntimeClasspath()));
    ConfigurationContainer all = project.getConfigurations();
    for (String kind : List.of("Implementation", "CompileOnly", "RuntimeOnly")) {
      all.getByName(NAME + kind).extendsFrom(all.getByName(SourceSet.TEST_SOURCE_SET_NAME + kind));
    }
    // host.jar has Genet's API, which the application may only be compiled against.
    all.getByName(tests.getCompileOnlyConfigurationName())
        .extendsFrom(all.getByName(JavaPlugin.COMPILE_ONLY_CONFIGURATION_NAME));
    return tests;
  }

  /** Unless the build has chosen one. JUnit 4 is Gradle's default. */
  private static void useFrameworkOf(Test plain, Test test) {
    if (test.getOptions() instanceof JUnitPlatformOptions
        || test.getOptions() instanceof TestNGOptions) {
      return;
    }
    if (plain.getOptions() instanceof JUnitPlatformOptions) {
      test.useJUnitPlatform();
    } else if (plain.getOptions() instanceof TestNGOptions) {
      test.useTestNG();
    }
  }

  /** Java 24 and later would warn of the library that talks to the enclave. */
  static final class NativeAccess implements CommandLineArgumentProvider {
    private final Provider<Boolean> known;

    NativeAccess(Provider<Boolean> known) {
      this.known = known;
    }

    @Input
    public Provider<Boolean> getKnown() {
      return known;
    }

    @Override
    public List<String> asArguments() {
      return known.get() ? List.of("--enable-native-access=ALL-UNNAMED") : List.of();
    }
  }
}
