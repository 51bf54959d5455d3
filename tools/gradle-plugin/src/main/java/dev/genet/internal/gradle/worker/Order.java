package dev.genet.internal.gradle.worker;

import java.io.File;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a task sends to the worker. */
public sealed interface Order extends Serializable {
  /** Lists what a partition will read beside its configuration, its class path and the JDK. */
  record Survey(File config, boolean needsDevelopmentKey, File list) implements Order {
    /** The list's line for inputs that have no path. */
    public static final String INSTALLED_PARTS = "installed parts";
  }

  record Partition(
      File config,
      File archive,
      List<File> classPath,
      Map<File, String> coordinates,
      @Nullable String ownCoordinates,
      File projectFolder,
      File jdk,
      @Nullable File keystore,
      @Nullable String alias,
      @Nullable File passwordFile,
      @Nullable File sgxKey,
      boolean noCache,
      File output,
      File archiveOutput)
      implements Order {}

  record Verify(
      File folder,
      @Nullable File signer,
      boolean release,
      @Nullable Integer maxClasses,
      @Nullable Integer maxMethods,
      @Nullable File baseline,
      boolean failOnChange,
      File report)
      implements Order {}

  record Image(
      File archive,
      List<File> libraries,
      @Nullable String mainClass,
      File projectFolder,
      @Nullable String base,
      @Nullable String name,
      @Nullable String destination,
      File output)
      implements Order {}

  record TrimmedJvm(String compiler, File jdk, @Nullable File source) implements Order {}
}
