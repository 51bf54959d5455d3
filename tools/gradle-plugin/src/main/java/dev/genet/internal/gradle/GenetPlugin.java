package dev.genet.internal.gradle;

import dev.genet.gradle.GenetExtension;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.gradle.api.Action;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFile;
import org.gradle.api.plugins.JavaApplication;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.plugins.JavaPluginExtension;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.bundling.AbstractArchiveTask;
import org.gradle.jvm.toolchain.JavaLauncher;
import org.gradle.jvm.toolchain.JavaToolchainService;
import org.jspecify.annotations.Nullable;

/** Adds Genet's tasks to a Java project, and gives them the values of the block {@code genet}. */
public class GenetPlugin implements Plugin<Project> {
  @Override
  public void apply(Project project) {
    project.getPluginManager().apply(JavaPlugin.class);
    new Wiring(project).addTasks();
  }

  private static final class Wiring {
    private final Project project;
    private final TaskContainer tasks;
    private final DirectoryProperty build;
    private final GenetExtension genet;
    private final Configuration tool;

    Wiring(Project project) {
      this.project = project;
      tasks = project.getTasks();
      build = project.getLayout().getBuildDirectory();
      genet = project.getExtensions().create("genet", GenetExtension.class);
      tool = ClassPaths.ofTool(project);
    }

    void addTasks() {
      setDefaults();
      TaskProvider<JvmTask> jvm = addJvm();
      TaskProvider<PartitionTask> partition = addPartition(addSurvey());
      partition.configure(task -> task.mustRunAfter(jvm));
      addImage(partition);
      List<TaskProvider<?>> checks =
          List.of(
              addVerify(partition),
              EnclaveTests.register(project, partition.flatMap(PartitionTask::getOutput)));
      tasks.named("assemble", task -> task.dependsOn(partition));
      tasks.named("check", task -> task.dependsOn(checks));
    }

    private void setDefaults() {
      genet
          .getConfig()
          .convention(project.getLayout().getProjectDirectory().file("src/main/genet/genet.xml"));
      genet.getOutput().convention(build.dir("genet"));
      genet
          .getArchive()
          .convention(
              project
                  .provider(this::packagingTask)
                  .flatMap(task -> task.flatMap(AbstractArchiveTask::getArchiveFile)));
      genet
          .getArchiveOutput()
          .convention(
              project.getLayout().file(genet.getArchive().getLocationOnly().map(Wiring::beside)));
      genet.getLauncher().convention(usualLauncher());
      genet.getNoCache().convention(false);
      genet.getRelease().convention(false);
      genet.getFailOnChange().convention(false);
      genet.getImageOutput().convention(build.file("genet-image.tar"));
      genet.getCompiler().convention("c2");
      project
          .getPluginManager()
          .withPlugin(
              "application", plugin -> genet.getMainClass().convention(applicationsMainClass()));
    }

    /** Any other archive starts in its own way. */
    private Provider<String> applicationsMainClass() {
      return project
          .provider(
              () ->
                  packagingTask().getName().equals(JavaPlugin.JAR_TASK_NAME)
                      ? project.getExtensions().getByType(JavaApplication.class)
                      : null)
          .flatMap(JavaApplication::getMainClass);
    }

    private TaskProvider<AbstractArchiveTask> packagingTask() {
      String name =
          Stream.of("bootWar", "bootJar", "war")
              .filter(known -> tasks.getNames().contains(known))
              .findFirst()
              .orElse(JavaPlugin.JAR_TASK_NAME);
      return tasks.named(name, AbstractArchiveTask.class);
    }

    private static File beside(RegularFile archive) {
      File file = archive.getAsFile();
      return new File(
          file.getParentFile(), file.getName().replaceFirst("(\\.[^.]*)?$", "-genet$0"));
    }

    /** A host that is built for Java 8 or 11 gets its enclave from the JDK that runs Gradle. */
    private Provider<JavaLauncher> usualLauncher() {
      JavaToolchainService toolchains =
          project.getExtensions().getByType(JavaToolchainService.class);
      Provider<JavaLauncher> running = toolchains.launcherFor(any -> {});
      return toolchains
          .launcherFor(project.getExtensions().getByType(JavaPluginExtension.class).getToolchain())
          .filter(java -> java.getMetadata().getLanguageVersion().canCompileOrRun(17))
          .orElse(running);
    }

    private <T extends WorkerTask> TaskProvider<T> add(
        String name, Class<T> type, String description, Action<T> values) {
      return tasks.register(
          name,
          type,
          task -> {
            task.setGroup(type == VerifyTask.class ? "verification" : "build");
            task.setDescription(description);
            task.getTool().from(tool);
            task.getLauncher().convention(genet.getLauncher());
            values.execute(task);
          });
    }

    private TaskProvider<SurveyTask> addSurvey() {
      return add(
          "genetSurvey",
          SurveyTask.class,
          "Lists the files that genet.xml names, as inputs of genetPartition.",
          task -> {
            task.getConfig().convention(genet.getConfig());
            task.getNeedsDevelopmentKey()
                .convention(genet.getKeystore().getLocationOnly().map(any -> false).orElse(true));
            task.getList().convention(build.file("tmp/genetSurvey/inputs.txt"));
          });
    }

    private TaskProvider<PartitionTask> addPartition(TaskProvider<SurveyTask> survey) {
      Configuration libraries = ClassPaths.ofApplication(project);
      Provider<RegularFile> list = survey.flatMap(SurveyTask::getList);
      return add(
          "genetPartition",
          PartitionTask.class,
          "Partitions the archive, and writes the one file to deploy.",
          task -> {
            task.getConfig().convention(genet.getConfig());
            task.getArchive().convention(genet.getArchive());
            task.getClassPath().from(libraries);
            task.getCoordinates()
                .convention(
                    libraries
                        .getIncoming()
                        .getArtifacts()
                        .getResolvedArtifacts()
                        .map(ClassPaths::coordinatesOf));
            task.getOwnCoordinates().convention(project.provider(this::ownCoordinates));
            task.getProjectFolder().convention(project.getLayout().getProjectDirectory());
            task.getSurvey().convention(list);
            task.getSurveyedFiles().from(list.map(file -> SurveyTask.filesIn(file.getAsFile())));
            task.getKeystore().convention(genet.getKeystore());
            task.getAlias().convention(genet.getAlias());
            task.getPasswordFile().convention(genet.getPasswordFile());
            task.getSgxKey().convention(genet.getSgxKey());
            task.getNoCache().convention(genet.getNoCache());
            task.getOutput().convention(genet.getOutput());
            task.getArchiveOutput().convention(genet.getArchiveOutput());
          });
    }

    private @Nullable String ownCoordinates() {
      String group = project.getGroup().toString();
      String version = project.getVersion().toString();
      return group.isEmpty() || version.equals(Project.DEFAULT_VERSION)
          ? null
          : group + ":" + project.getName() + ":" + version;
    }

    private TaskProvider<VerifyTask> addVerify(TaskProvider<PartitionTask> partition) {
      return add(
          "genetVerify",
          VerifyTask.class,
          "Checks the enclave's signature, and holds it to its budget.",
          task -> {
            task.getFolder().convention(partition.flatMap(PartitionTask::getOutput));
            task.getSigner().convention(genet.getSigner());
            task.getRelease().convention(genet.getRelease());
            task.getMaxClasses().convention(genet.getMaxClasses());
            task.getMaxMethods().convention(genet.getMaxMethods());
            task.getBaseline().convention(genet.getBaseline());
            task.getFailOnChange().convention(genet.getFailOnChange());
            task.getReport().convention(build.file("reports/genet/verify.txt"));
          });
    }

    private void addImage(TaskProvider<PartitionTask> partition) {
      add(
          "genetImage",
          ImageTask.class,
          "Writes a container image that runs the partitioned archive.",
          task -> {
            task.getArchive().convention(partition.flatMap(PartitionTask::getArchiveOutput));
            task.getClassPath()
                .from(
                    project
                        .getConfigurations()
                        .named(JavaPlugin.RUNTIME_CLASSPATH_CONFIGURATION_NAME));
            task.getBase().convention(genet.getBase());
            task.getImageName().convention(genet.getImageName());
            task.getMainClass().convention(genet.getMainClass());
            task.getDestination().convention(genet.getDestination());
            task.getImageOutput().convention(genet.getImageOutput());
          });
    }

    private TaskProvider<JvmTask> addJvm() {
      return add(
          "genetJvm",
          JvmTask.class,
          "Builds the trimmed JVM, unless it is built.",
          task -> {
            task.getCompiler().convention(genet.getCompiler());
            task.getSource().convention(genet.getSource());
          });
    }
  }
}
