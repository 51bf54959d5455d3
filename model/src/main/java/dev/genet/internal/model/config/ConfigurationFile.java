package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A genet.xml that is parsed, and whose names are not yet resolved. */
public final class ConfigurationFile {
  final Path path;
  final List<Rule> rules;

  private ConfigurationFile(Path path, List<Rule> rules) {
    this.path = path;
    this.rules = List.copyOf(rules);
  }

  /** Throws if the XML is so broken that the rules after the fault are unknown. */
  public static ConfigurationFile read(Path path, Diagnostics diagnostics) {
    return parse(XmlText.read(path), path, diagnostics);
  }

  /** {@code path} names the text in errors, and its folder is where relative paths start. */
  public static ConfigurationFile parse(String xml, Path path, Diagnostics diagnostics) {
    return new ConfigurationFile(path, RuleReader.read(xml, path, diagnostics));
  }

  /** Those that exist. The reader reports the others, in the order of the rules. */
  public List<ClassInfo> entryClassesIn(Program program) {
    Names quiet = new Names(program, new Diagnostics());
    return entryRules()
        .filter(rule -> !rule.text().isEmpty())
        .map(rule -> quiet.findClass(rule, rule.text()))
        .filter(Objects::nonNull)
        .sorted(Comparator.comparing(ClassInfo::toString))
        .toList();
  }

  Set<String> includedNames() {
    return rules.stream()
        .filter(rule -> rule.is(RuleKind.INCLUDE))
        .map(rule -> rule.text().replace('$', '.'))
        .collect(Collectors.toSet());
  }

  /** Without a class path: each binary name that the {@code EntryClass} rules could mean. */
  public List<String> possibleEntryNames() {
    return entryRules()
        .flatMap(
            rule ->
                Stream.iterate(
                    rule.text().replace('/', '.'),
                    Objects::nonNull,
                    name -> name.contains(".") ? name.replaceFirst("\\.([^.]*)$", "\\$$1") : null))
        .toList();
  }

  /** The files and folders that a build reads because a rule names them. */
  public List<Path> namedFiles() {
    return rules.stream()
        .filter(
            rule ->
                rule.is(RuleKind.NATIVE_LIBRARY)
                    || rule.is(RuleKind.METADATA)
                    || (rule.is(RuleKind.MOUNT)
                        && "trusted".equalsIgnoreCase(rule.attributes().get("type"))))
        .map(rule -> fileOf(rule, path))
        .toList();
  }

  static Path fileOf(Rule rule, Path configuration) {
    return configuration
        .resolveSibling(rule.attributes().getOrDefault("from", rule.text()))
        .normalize();
  }

  /** Whether a build also takes what is installed on its machine: Gramine, or a trimmed JVM. */
  public boolean needsInstalledParts() {
    return rules.stream()
        .filter(rule -> rule.is(RuleKind.BACKEND) || rule.is(RuleKind.JVM))
        .anyMatch(rule -> !rule.text().matches("(?i)process|stock|"));
  }

  Stream<Rule> entryRules() {
    return rules.stream().filter(rule -> rule.is(RuleKind.ENTRY_CLASS));
  }
}
