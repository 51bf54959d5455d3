package dev.genet.internal.partitioner.metadata;

import com.google.common.collect.Iterables;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.Guesses;
import dev.genet.internal.partitioner.reach.Reason;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads GraalVM's files: reachability-metadata.json, the five that it replaced, and
 * native-image.properties.
 */
final class NativeImageReader {
  private enum Format {
    ALL,
    REFLECTION,
    RESOURCES,
    PROXIES,
    SERIALIZATION
  }

  private static final String OPTIONS = "native-image.properties";
  private static final Map<String, Format> BY_FILE =
      Map.of(
          "reachability-metadata.json", Format.ALL,
          "reflect-config.json", Format.REFLECTION,
          "jni-config.json", Format.REFLECTION,
          "resource-config.json", Format.RESOURCES,
          "proxy-config.json", Format.PROXIES,
          "serialization-config.json", Format.SERIALIZATION);
  private static final Map<String, Format> BY_OPTION =
      Map.of(
          "ReflectionConfigurationResources", Format.REFLECTION,
          "JNIConfigurationResources", Format.REFLECTION,
          "ResourceConfigurationResources", Format.RESOURCES,
          "DynamicProxyConfigurationResources", Format.PROXIES,
          "SerializationConfigurationResources", Format.SERIALIZATION);
  private static final Pattern OPTION = Pattern.compile("-H:(\\w+)=(\\S+)");

  private final String source;
  private final Consumer<KeepRule> rules;

  private NativeImageReader(String source, Consumer<KeepRule> rules) {
    this.source = source;
    this.rules = rules;
  }

  static boolean reads(String path) {
    String name = FilenameUtils.getName(path);
    return name.equals(OPTIONS) || BY_FILE.containsKey(name);
  }

  /** {@code label} goes before a path in reasons, and {@code texts} gives the file at a path. */
  static void read(
      String path, String label, UnaryOperator<String> texts, Consumer<KeepRule> rules) {
    NativeImageReader reader = new NativeImageReader(label + path, rules);
    Format format = BY_FILE.get(FilenameUtils.getName(path));
    if (format != null) {
      reader.json(format, texts.apply(path));
      return;
    }
    for (MatchResult option : OPTION.matcher(argumentsIn(texts.apply(path))).results().toList()) {
      Format named = BY_OPTION.get(option.group(1));
      String value = option.group(2).replace("${.}/", FilenameUtils.getPath(path));
      if (option.group(1).equals("IncludeResources")) {
        reader.resources(null, Pattern.compile(value), List.of());
      }
      for (String each : value.split(",", -1)) {
        if (named != null) {
          new NativeImageReader(label + each, rules).json(named, texts.apply(each));
        } else if (option.group(1).equals("IncludeResourceBundles")) {
          reader.bundle(null, each);
        }
      }
    }
  }

  private static String argumentsIn(String text) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return properties.getProperty("Args", "");
  }

  private void json(Format format, String text) {
    JsonElement root = JsonParser.parseString(text);
    switch (format) {
      case REFLECTION -> JsonFields.elementsOf(root).forEach(entry -> type(entry, false));
      case PROXIES -> JsonFields.elementsOf(root).forEach(this::proxy);
      case SERIALIZATION ->
          (root.isJsonObject()
                  ? JsonFields.elementsAt(root, "types", "lambdaCapturingTypes", "proxies")
                  : JsonFields.elementsOf(root))
              .forEach(entry -> type(entry, true));
      default -> {
        JsonFields.elementsAt(root, "reflection", "jni").forEach(entry -> type(entry, false));
        JsonFields.elementsAt(root, "serialization").forEach(entry -> type(entry, true));
        JsonFields.elementsAt(root, "bundles")
            .forEach(entry -> bundle(conditionOf(entry), JsonFields.text(entry, "name")));
        resourcesIn(root);
      }
    }
  }

  private void type(JsonElement entry, boolean serializable) {
    if (entry.isJsonArray() || JsonFields.has(entry, "interfaces")) {
      proxy(entry);
      return;
    }
    JsonElement type = entry.getAsJsonObject().get("type");
    if (type == null || type.isJsonPrimitive()) {
      TypeEntry wanted = TypeEntry.of(entry.getAsJsonObject(), serializable);
      when(conditionOf(entry), wanted::mayBeMet, wanted::keep);
    } else {
      interfaces(conditionOf(entry), JsonFields.elementsAt(type, "proxy"));
    }
  }

  private void proxy(JsonElement entry) {
    interfaces(
        conditionOf(entry),
        entry.isJsonArray()
            ? JsonFields.elementsOf(entry)
            : JsonFields.elementsAt(entry, "interfaces"));
  }

  private void interfaces(@Nullable String condition, List<JsonElement> names) {
    for (JsonElement name : names) {
      TypeEntry wanted = TypeEntry.ofProxy(name.getAsString());
      when(condition, wanted::mayBeMet, wanted::keep);
    }
  }

  private void resourcesIn(JsonElement root) {
    JsonElement section = root.isJsonObject() ? root.getAsJsonObject().get("resources") : null;
    if (section == null) {
      return;
    }
    boolean nested = section.isJsonObject();
    List<Pattern> excluded =
        nested
            ? JsonFields.elementsAt(section, "excludes").stream()
                .map(NativeImageReader::patternOf)
                .toList()
            : List.of();
    for (JsonElement entry :
        Iterables.concat(
            nested ? JsonFields.elementsAt(section, "includes") : JsonFields.elementsOf(section),
            JsonFields.elementsAt(root, "globs"))) {
      if (JsonFields.has(entry, "bundle")) {
        bundle(conditionOf(entry), JsonFields.text(entry, "bundle"));
      } else {
        resources(conditionOf(entry), patternOf(entry), excluded);
      }
    }
  }

  /** A pattern may begin with its module and a colon. */
  private static Pattern patternOf(JsonElement entry) {
    if (JsonFields.has(entry, "pattern")) {
      return Pattern.compile(JsonFields.text(entry, "pattern").replaceFirst("^[\\w.-]+:", ""));
    }
    return Pattern.compile(
        Pattern.compile("\\*\\*/|\\*\\*|\\*|\\\\.|[^*\\\\]+")
            .matcher(JsonFields.text(entry, "glob"))
            .results()
            .map(
                part ->
                    switch (part.group()) {
                      case "**/" -> "(?:.*/)?";
                      case "**" -> ".*";
                      case "*" -> "[^/]*";
                      default -> Pattern.quote(part.group().replaceFirst("^\\\\", ""));
                    })
            .collect(Collectors.joining()));
  }

  private void resources(@Nullable String condition, Pattern included, List<Pattern> excluded) {
    when(
        condition,
        Scope::loadsResources,
        (keeper, reason) ->
            keeper.program.classPath().resources().keySet().stream()
                .filter(included.asMatchPredicate())
                .filter(
                    path -> excluded.stream().noneMatch(pattern -> pattern.matcher(path).matches()))
                .forEach(path -> keeper.resource(path, reason)));
  }

  private void bundle(@Nullable String condition, String name) {
    when(
        condition,
        Scope::loadsResources,
        (keeper, reason) -> keeper.bundle(name.replaceFirst(".*:", ""), reason));
  }

  /**
   * Adds a rule that acts once: when the enclave has the class of its condition, or else when
   * {@code otherwise} holds.
   */
  private void when(
      @Nullable String condition, Predicate<Scope> otherwise, BiConsumer<Guesses, Reason> action) {
    rules.accept(
        new KeepRule() {
          private boolean done;

          @Override
          public void apply(Scope scope) {
            ClassInfo needed = condition == null || done ? null : scope.classIfKept(condition);
            if (!done && (condition == null ? otherwise.test(scope) : needed != null)) {
              done = true;
              action.accept(scope.keeper(), new Reason(Cause.METADATA, needed, source));
            }
          }
        });
  }

  private static @Nullable String conditionOf(JsonElement entry) {
    if (!JsonFields.has(entry, "condition")) {
      return null;
    }
    JsonElement condition = entry.getAsJsonObject().get("condition");
    return JsonFields.text(
        condition, JsonFields.has(condition, "typeReached") ? "typeReached" : "typeReachable");
  }
}
