package dev.genet.internal.partitioner.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.TextFiles;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.partitioner.reach.Guesses;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the names of classes in resources that look like configuration. */
final class ConfigurationResources {
  private static final Pattern CONFIGURATION =
      Pattern.compile(
          "(?i)(?!META-INF/(services|maven|native-image)/).*(\\.(properties|xml|ya?ml|json|toml|conf|config|cfg|ini|factories|imports|handlers)|(^|/)[^./]+)");
  private static final Pattern COMMENT =
      Pattern.compile("(?m)^[ \\t]*+[#!].*|(?s:<!--.*?(?:-->|\\z))");
  private static final Pattern WORD = Pattern.compile("[\\w.$]+");

  private final Guesses keeper;
  private final Map<String, List<ClassInfo>> classesByPath = new HashMap<>();

  ConfigurationResources(Guesses keeper) {
    this.keeper = keeper;
  }

  /** None if it is no configuration. */
  List<ClassInfo> classesIn(String path) {
    return classesByPath.computeIfAbsent(
        path, key -> CONFIGURATION.matcher(path).matches() ? read(path) : List.of());
  }

  private List<ClassInfo> read(String path) {
    return keeper.program.classPath().resources().getOrDefault(path, List.of()).stream()
        .map(holder -> COMMENT.matcher(textOf(holder.read(path))).replaceAll(""))
        .flatMap(text -> WORD.matcher(text).results())
        .map(word -> word.group().replace('.', '/'))
        .filter(name -> keeper.program.containerOf(name) != null)
        .distinct()
        .flatMap(name -> Stream.ofNullable(keeper.find(name)))
        .toList();
  }

  private static String textOf(byte[] bytes) {
    try {
      return TextFiles.decode(bytes, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
