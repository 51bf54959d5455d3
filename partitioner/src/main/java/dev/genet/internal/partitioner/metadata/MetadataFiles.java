package dev.genet.internal.partitioner.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.google.gson.JsonParseException;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.TextFiles;
import dev.genet.internal.model.classpath.Container;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files of metadata, and reads each in its format. */
final class MetadataFiles {
  private static final String GRAAL = "META-INF/native-image/";
  private static final String PROGUARD = "META-INF/proguard/";
  private static final String TOOLS = "META-INF/com.android.tools/";

  /** Rules for R8 replace those for ProGuard. Those with an upper version are for an old one. */
  private static final Pattern CURRENT_R8 =
      Pattern.compile(Pattern.quote(TOOLS) + "r8(-from-[\\d.]+)?/.*");

  private final String label;
  private final Function<String, byte @Nullable []> files;
  private final BiConsumer<Object, String> complaints;
  private final List<KeepRule> rules = new ArrayList<>();

  private MetadataFiles(
      String label,
      Function<String, byte @Nullable []> files,
      BiConsumer<Object, String> complaints) {
    this.label = label;
    this.files = files;
    this.complaints = complaints;
  }

  /** Whether it has metadata, and no class that this could be about. */
  static boolean isAllOf(Container container) {
    return !pathsIn(container).isEmpty()
        && container.files().stream().noneMatch(file -> file.endsWith(".class"));
  }

  static List<KeepRule> onClassPath(Container container, BiConsumer<Object, String> complaints) {
    return of(container, complaints).read(pathsIn(container));
  }

  static List<KeepRule> inFolder(Container folder, Diagnostics diagnostics) {
    if (folder.files().stream().noneMatch(MetadataFiles::hasKnownName)) {
      diagnostics.error(
          folder.path(),
          "has no metadata. Name a folder with files such as reachability-metadata.json, reflect-config.json or rules.pro. [GEN144]");
    }
    return of(folder, diagnostics::error)
        .read(folder.files().stream().filter(MetadataFiles::hasKnownName).toList());
  }

  static List<KeepRule> ofIntegrations(Map<String, byte[]> files, Diagnostics diagnostics) {
    return new MetadataFiles("Genet", files::get, diagnostics::error)
        .read(files.keySet().stream().filter(MetadataFiles::hasKnownName).toList());
  }

  private static MetadataFiles of(Container container, BiConsumer<Object, String> complaints) {
    return new MetadataFiles(
        container.label(),
        path -> container.files().contains(path) ? container.read(path) : null,
        complaints);
  }

  private static List<String> pathsIn(Container container) {
    List<String> forR8 = below(TOOLS, container).filter(CURRENT_R8.asMatchPredicate()).toList();
    return Stream.concat(
            below(GRAAL, container).filter(MetadataFiles::hasKnownName),
            forR8.isEmpty() ? below(PROGUARD, container) : forR8.stream())
        .toList();
  }

  private static Stream<String> below(String folder, Container container) {
    return container.files().subSet(folder, folder + Character.MAX_VALUE).stream();
  }

  private static boolean hasKnownName(String path) {
    return path.endsWith(".pro") || NativeImageReader.reads(path);
  }

  private List<KeepRule> read(List<String> paths) {
    for (String path : paths) {
      String source = label + ": " + path;
      try {
        if (NativeImageReader.reads(path)) {
          NativeImageReader.read(path, label + ": ", this::textOf, rules::add);
        } else {
          ProGuardReader.read(textOf(path), source, rules::add);
        }
      } catch (IllegalArgumentException
          | IllegalStateException
          | UnsupportedOperationException
          | JsonParseException e) {
        complaints.accept(
            source,
            "is not valid metadata ("
                + String.valueOf(Throwables.getRootCause(e).getMessage())
                    .lines()
                    .findFirst()
                    .orElse("")
                + "), so the rest of it is not applied. Correct it, or name what it should keep in genet.xml. [GEN316]");
      }
    }
    return rules;
  }

  private String textOf(String path) {
    byte[] bytes = files.apply(path);
    if (bytes == null) {
      throw new IllegalArgumentException("it names " + path + ", which does not exist");
    }
    try {
      return TextFiles.decode(bytes, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
