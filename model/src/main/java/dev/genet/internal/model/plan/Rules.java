package dev.genet.internal.model.plan;

import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.config.Allow;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.config.Named;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules of genet.xml that steered the analysis, with their patterns resolved.
 *
 * @param includedByIntegrations those of the included that no rule of the user's asks for
 * @param includedNames the algorithms, charsets and locales
 * @param resources the JDK's too
 * @param allows each as a sentence
 * @param integrations the labels of their containers on the class path
 * @param applicationJars likewise of the user's own JARs, as opposed to libraries
 */
public record Rules(
    @Nullable String mainClass,
    List<Symbol> included,
    List<Symbol> includedByIntegrations,
    List<Named> includedNames,
    Exclusions excluded,
    List<String> resources,
    List<String> allows,
    List<String> separate,
    List<String> integrations,
    List<String> applicationJars) {
  /** Whether it has the user's own code. */
  public boolean isApplication(Container container) {
    return container.isFolder()
        ? !integrations.contains(container.label())
        : applicationJars.contains(container.label());
  }

  public static Rules of(Configuration configuration, ClassPath classPath) {
    ClassInfo main = configuration.mainClass();
    return new Rules(
        main == null ? null : main.name(),
        Symbol.ofAll(configuration.included()),
        Symbol.ofAll(configuration.frameworks().included()),
        configuration.includedNames(),
        Exclusions.of(configuration),
        configuration.resources(),
        Stream.concat(
                configuration.boundary().allows().stream(),
                configuration.boundary().callbacks().atPaths().stream())
            .map(Rules::describe)
            .sorted()
            .distinct()
            .toList(),
        configuration.boundary().separate(),
        classPath.containers().stream()
            .filter(configuration.frameworks()::isIntegration)
            .map(Container::label)
            .sorted()
            .toList(),
        classPath.containers().stream()
            .filter(container -> !container.isFolder() && configuration.isApplication(container))
            .filter(container -> !configuration.frameworks().isIntegration(container))
            .map(Container::label)
            .sorted()
            .toList());
  }

  private static String describe(Allow rule) {
    return "%s%s at %s of %s#%s"
        .formatted(
            rule.staysOnHost() ? "a stub of " : "",
            rule.type().getClassName(),
            rule.path(),
            rule.owner(),
            rule.memberName());
  }
}
