package dev.genet.internal.model.config;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.Spelling;
import dev.genet.internal.model.classpath.JdkModule;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Finds the classes, members and resources that rules name, and reports those that it cannot. */
final class Names {
  private final Program program;
  private final Diagnostics diagnostics;

  Names(Program program, Diagnostics diagnostics) {
    this.program = program;
    this.diagnostics = diagnostics;
  }

  @Nullable ClassInfo findClass(Rule rule, String name) {
    ClassInfo type = findAnyClass(rule, name);
    if (type != null && type.isPlatform()) {
      diagnostics.error(
          rule.place(), name + " belongs to the JDK. Name a class of the application. [GEN111]");
      return null;
    }
    return type;
  }

  /** The JDK's classes too. */
  @Nullable ClassInfo findAnyClass(Rule rule, String name) {
    // Outer.Inner is tried as Outer$Inner, and so on outwards.
    for (String path = name.replace('.', '/'); ; path = path.replaceFirst("/([^/]*)$", "\\$$1")) {
      ClassInfo type = parse(path);
      if (type != null) {
        return type;
      }
      if (program.containerOf(path) != null && program.skim(path) != null) {
        return null;
      }
      if (!path.contains("/")) {
        String suggestion = Spelling.suggest(name, binaryNames().toList());
        diagnostics.error(
            rule.place(),
            "There is no class "
                + name
                + " on the class path."
                + (suggestion.isEmpty() ? " Check the name and the class path." : suggestion)
                + " [GEN110]");
        return null;
      }
    }
  }

  /** A class, {@code Class#member}, or a pattern of classes. */
  List<? extends Item> findIncluded(Rule rule) {
    String text = rule.text();
    int hash = text.indexOf('#');
    if (hash >= 0) {
      ClassInfo owner = findAnyClass(rule, text.substring(0, hash).strip());
      return owner == null ? List.of() : findMembers(rule, owner, text.substring(hash + 1).strip());
    }
    if (!text.contains("*")) {
      boolean isPackage =
          program
              .classNames()
              .anyMatch(name -> name.matches(Pattern.quote(text.replace('.', '/')) + "/[^/]*"));
      if (isPackage && program.containerOf(text.replace('.', '/')) == null) {
        diagnostics.error(
            rule.place(), text + " is a package. Did you mean " + text + ".*? [GEN110]");
        return List.of();
      }
      return Stream.ofNullable(findAnyClass(rule, text)).toList();
    }
    Predicate<String> pattern = glob(text, '.').asMatchPredicate();
    List<String> matches = binaryNames().filter(pattern).toList();
    // A pattern that is meant for the application must not bring the JDK along.
    if (matches.isEmpty()) {
      matches =
          program.jdk().classNames().map(name -> name.replace('/', '.')).filter(pattern).toList();
    }
    if (matches.isEmpty()) {
      Set<String> patterns =
          binaryNames().map(name -> name.replaceFirst("[^.]*$", "*")).collect(Collectors.toSet());
      diagnostics.error(
          rule.place(),
          "No class on the class path matches "
              + text
              + "."
              + Spelling.suggest(text, patterns)
              + " [GEN110]");
    }
    return matches.stream()
        .map(name -> parse(name.replace('.', '/')))
        .filter(Objects::nonNull)
        .toList();
  }

  List<String> findResources(Rule rule) {
    String pattern = rule.text().replaceFirst("^/", "").replaceFirst("/$", "/**");
    Set<String> all = program.classPath().resources().keySet();
    List<String> matches =
        all.contains(pattern)
            ? List.of(pattern)
            : all.stream().filter(glob(pattern, '/').asMatchPredicate()).toList();
    if (matches.isEmpty()) {
      matches =
          program.jdk().modules().values().stream()
              .flatMap(JdkModule::resources)
              .filter(glob(pattern, '/').asMatchPredicate())
              .toList();
    }
    if (matches.isEmpty()) {
      diagnostics.error(
          rule.place(),
          "No resource on the class path matches "
              + rule.text()
              + "."
              + Spelling.suggest(pattern, all)
              + " [GEN110]");
    }
    return matches;
  }

  /** With the overloads that supertypes declare. */
  List<Item> findMembersAndInherited(Rule rule, ClassInfo owner, String name) {
    Stream<MethodInfo> inherited =
        owner.supertypes().stream()
            .flatMap(type -> type.methods().stream())
            .filter(method -> method.name().equals(name) && !method.isConstructor());
    return Stream.concat(findMembers(rule, owner, name).stream(), inherited).distinct().toList();
  }

  private List<Item> findMembers(Rule rule, ClassInfo owner, String name) {
    SortedSet<String> known = new TreeSet<>();
    for (ClassInfo type : owner.supertypes()) {
      List<Item> members = type.membersNamed(name);
      if (!members.isEmpty()) {
        return members;
      }
      type.methods().forEach(method -> known.add(method.name()));
      type.fields().forEach(field -> known.add(field.name()));
    }
    String advice =
        name.contains("(")
            ? " Leave out the parameters: the name stands for all overloads."
            : Spelling.suggest(name, known);
    diagnostics.error(rule.place(), owner + " has no member " + name + "." + advice + " [GEN110]");
    return List.of();
  }

  private @Nullable ClassInfo parse(String name) {
    try {
      return program.find(name);
    } catch (BadInputException e) {
      e.errors().forEach(error -> diagnostics.error(error.place(), error.message()));
      return null;
    }
  }

  private Stream<String> binaryNames() {
    return program.classNames().map(name -> name.replace('/', '.'));
  }

  /** {@code *} stays within one package or folder, and {@code **} does not. */
  private static Pattern glob(String pattern, char separator) {
    String literalSeparator = Pattern.quote(String.valueOf(separator));
    StringBuilder regex = new StringBuilder();
    Matcher token = Pattern.compile("\\*{2,}" + literalSeparator + "?|\\*|[^*]+").matcher(pattern);
    while (token.find()) {
      String part = token.group();
      if (part.startsWith("**")) {
        regex.append(part.endsWith("*") ? ".*" : "(?:.*" + literalSeparator + ")?");
      } else {
        regex.append(part.equals("*") ? "[^" + separator + "]*" : Pattern.quote(part));
      }
    }
    return Pattern.compile(regex.toString());
  }

  @Nullable ClassInfo classOf(Type type) {
    return program.classOf(type);
  }
}
