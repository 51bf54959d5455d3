package dev.genet.internal.model.integration;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.rules.Grammar;
import dev.genet.internal.model.rules.NamePattern;
import dev.genet.internal.model.rules.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a framework's integration declares in its {@link #FILE}; docs/developing.md gives the lines.
 * Classes go by internal name.
 *
 * @param framework the prefix of the classes that the framework supplies on the host
 * @param library a class whose presence makes it apply. The prefix is then that of its own code.
 * @param replaced for a class of the framework, the class that the enclave has in its place
 * @param replacingMethods classes whose static methods are the bodies of the framework's methods in
 *     the enclave
 * @param redirects classes whose static methods take the place of calls that the host makes
 * @param received types whose instances the driver makes by name
 * @param staying types that stay on the host together, once a rule or an entry class asks for one
 * @param inside default methods that a stub runs in the enclave
 * @param managed annotations by which a container on the host sets a field or calls a private
 *     method
 * @param refusedEntries types whose subtypes cannot be entry classes
 * @param refusedCalls members that the enclave cannot call
 * @param ownClasses those that its JAR must have, while a version of the framework may lack any
 *     name
 */
public record Integration(
    String framework,
    @Nullable String library,
    List<Adaptation> adaptations,
    Map<String, String> replaced,
    List<String> replacingMethods,
    List<String> redirects,
    List<String> received,
    List<Callback> callbacks,
    List<Reentrance> reentrances,
    List<String> staying,
    List<NamePattern> inside,
    List<String> managed,
    List<NamePattern> included,
    List<Refusal> refusedEntries,
    List<Refusal> refusedCalls,
    List<NamePattern> ownClasses) {

  public static final String FILE = "META-INF/genet/integration.txt";

  static final Grammar GRAMMAR =
      new Grammar(
          "framework PREFIX",
          Installed.LIBRARY + " CLASS PREFIX",
          "adapt TYPE ADAPTER DRIVER",
          "alias PREFIX OTHER",
          "replace CLASS STAND_IN",
          "replace-methods CLASS...",
          "redirect CLASS...",
          "receive TYPE...",
          "callback TYPE EXCEPTION...",
          "reenter MEMBER TYPE...",
          "stay TYPE...",
          "inside MEMBER...",
          "managed ANNOTATION...",
          "include NAME...",
          "refuse-entry TYPE... : WHY",
          "refuse-call MEMBER... : WHY",
          Installed.METADATA + " FOLDER",
          Installed.LOG_FACADE + " PREFIX...");

  /** An entry class of this type gets an adapter on the host, and a driver in the enclave. */
  public record Adaptation(String type, String adapter, String driver) {}

  /**
   * An interface whose instances stay on the host, and all classes of the JDK's that they throw.
   */
  public record Callback(String type, List<String> thrown) {}

  /** While such a method of a callback runs, the framework may call objects of these types. */
  public record Reentrance(NamePattern during, List<String> types) {}

  public record Refusal(NamePattern pattern, String why) {}

  static Integration of(String file, List<Statement> all) {
    Map<String, String> replaced = new TreeMap<>();
    namesOfEach("replace", all).forEach(pair -> replaced.put(pair.get(0), pair.get(1)));
    List<String> library = names(Installed.LIBRARY, all);
    return new Integration(
        Stream.concat(names("framework", all).stream(), library.stream().skip(1))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        file, "names no framework. Add the line: framework PREFIX [GEN413]")),
        library.isEmpty() ? null : library.get(0),
        namesOfEach("adapt", all)
            .map(names -> new Adaptation(names.get(0), names.get(1), names.get(2)))
            .toList(),
        Collections.unmodifiableMap(replaced),
        names("replace-methods", all),
        names("redirect", all),
        names("receive", all),
        namesOfEach("callback", all)
            .map(names -> new Callback(names.get(0), names.subList(1, names.size())))
            .toList(),
        with("reenter", all).flatMap(Integration::reentrancesIn).toList(),
        names("stay", all),
        with("inside", all).flatMap(each -> each.patterns().stream()).toList(),
        names("managed", all),
        with("include", all).flatMap(each -> each.patterns().stream()).toList(),
        refusals("refuse-entry", all),
        refusals("refuse-call", all),
        all.stream().flatMap(Integration::ownClassesIn).toList());
  }

  private static Stream<Reentrance> reentrancesIn(Statement statement) {
    List<String> types =
        statement.subjects().stream().skip(1).map(name -> name.replace('.', '/')).toList();
    return statement.patternsOf(statement.subjects().get(0)).stream()
        .map(during -> new Reentrance(during, types));
  }

  private static Stream<NamePattern> ownClassesIn(Statement statement) {
    return switch (statement.verb()) {
      case "adapt", "replace" -> statement.patterns().stream().skip(1);
      case "replace-methods", "redirect" -> statement.patterns().stream();
      case "callback", "reenter" -> statement.patterns().stream().limit(1);
      default -> Stream.empty();
    };
  }

  static Stream<Statement> with(String verb, List<Statement> all) {
    return all.stream().filter(statement -> statement.verb().equals(verb));
  }

  static Stream<List<String>> namesOfEach(String verb, List<Statement> all) {
    return with(verb, all).map(each -> each.patterns().stream().map(NamePattern::owner).toList());
  }

  private static List<String> names(String verb, List<Statement> all) {
    return namesOfEach(verb, all).flatMap(List::stream).toList();
  }

  private static List<Refusal> refusals(String verb, List<Statement> all) {
    return with(verb, all)
        .flatMap(each -> each.patterns().stream().map(name -> new Refusal(name, each.text())))
        .toList();
  }

  boolean appliesTo(Program program, List<ClassInfo> entries) {
    return library != null
        ? program.containerOf(library) != null
        : entries.stream()
            .anyMatch(entry -> adaptationOf(entry) != null || refusalOf(entry) != null);
  }

  public @Nullable Adaptation adaptationOf(ClassInfo entry) {
    return adaptations.stream()
        .filter(adaptation -> entry.isSubtypeOf(adaptation.type()))
        .findFirst()
        .orElse(null);
  }

  /** Why the class cannot be an entry class, if it cannot. */
  public @Nullable String refusalOf(ClassInfo entry) {
    return refusedEntries.stream()
        .filter(refusal -> entry.supertypes().stream().anyMatch(refusal.pattern()::matches))
        .map(Refusal::why)
        .findFirst()
        .orElse(null);
  }

  /** Why the enclave cannot call this method of the type, if it cannot. */
  public @Nullable String refusalOf(ClassInfo type, String method, String descriptor) {
    return refusedCalls.stream()
        .filter(refusal -> refusal.pattern().matchesClass(type.name()))
        .filter(refusal -> refusal.pattern().matchesMember(method, descriptor))
        .map(Refusal::why)
        .findFirst()
        .orElse(null);
  }
}
