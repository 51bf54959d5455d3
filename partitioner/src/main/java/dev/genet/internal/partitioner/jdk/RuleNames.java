package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Named;
import dev.genet.internal.model.rules.NamePattern;
import dev.genet.internal.model.rules.Statement;
import dev.genet.internal.taint.Tracking;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.objectweb.asm.Opcodes;

/**
 * Checks that a JDK has all that the rules of its version name. A name that matched nothing would
 * switch its rule off without a word: a method would be shredded, or a flow go untracked.
 */
final class RuleNames {
  private static final Set<String> LEAVING_OUT = Set.of("close", "cut");

  private final JdkImage jdk;
  private final Program program;
  private final Implementations implementations;
  private final List<String> classNames;
  private final Set<String> definitions = new HashSet<>();
  private final Diagnostics diagnostics = new Diagnostics();

  /** {@code runtime} has the tracker. */
  RuleNames(JdkImage jdk, Container runtime, Implementations implementations) {
    this.jdk = jdk;
    this.implementations = implementations;
    program = new Program(ClassPath.of(List.of()), jdk, runtime);
    classNames =
        Stream.concat(
                jdk.classNames(),
                runtime.files().stream()
                    .filter(file -> file.endsWith(".class"))
                    .map(FilenameUtils::removeExtension))
            .toList();
  }

  static void check(JdkImage jdk, Container runtime, Implementations implementations) {
    Tracking tracking = new Tracking(jdk.target(), runtime);
    new RuleNames(jdk, tracking.runtime(), implementations)
        .check(
            new ShreddingRules(jdk.target()).statements(),
            tracking.namesInRules(),
            tracking.nativesInRules());
  }

  /**
   * A build passes over these: if an update of the JDK drops one, the enclave only stays larger.
   */
  void checkWhatIsLeftOut(List<Statement> shredding) {
    for (Statement statement : shredding) {
      if (LEAVING_OUT.contains(statement.verb())) {
        statement.subjects().forEach(subject -> require(statement, subject));
      }
    }
    diagnostics.failIfAnyError();
  }

  /**
   * @throws BadInputException with each name that matches nothing
   */
  void check(List<Statement> shredding, Stream<NamePattern> ofFlows, Stream<NamePattern> natives) {
    for (Statement statement : shredding) {
      statement.conditions().forEach(condition -> checkCondition(statement, condition));
      List<String> subjects =
          LEAVING_OUT.contains(statement.verb()) ? List.of() : statement.subjects();
      for (int i = 0; i < subjects.size(); i++) {
        switch (i == 0 ? statement.verb() : "") {
          case "define", "besides" -> definitions.add(subjects.get(i));
          case "watch", "simplify" -> require(statement, ShreddingRules.HOOKS + subjects.get(i));
          default -> checkSubject(statement, subjects.get(i));
        }
      }
    }
    ofFlows.forEach(this::require);
    natives.forEach(this::requireNative);
    if (diagnostics.hasErrors()) {
      diagnostics.error(
          jdk.home(),
          "lacks what Genet's rules for JDK %d name. Name another build of it with --jdk, or with a toolchain. [GEN411]"
              .formatted(jdk.target().release()));
    }
    diagnostics.failIfAnyError();
  }

  private void checkSubject(Statement statement, String subject) {
    switch (statement.verb()) {
      case "modes", "remake", "deserialize" -> {}
      case "besides" -> {
        if (!subject.startsWith(OtherUses.QUOTE)) {
          require(statement, subject);
        }
      }
      case "pure" ->
          require(
              statement,
              subject,
              () -> jdk.modules().containsKey(subject.replace(ShreddingRules.OPTIONAL, "")));
      case "plain" -> require(statement, subject + ".*");
      case "table" -> require(statement, subject + "*");
      case "file" -> require(statement, subject, () -> Files.exists(jdk.home().resolve(subject)));
      case "bundle" -> require(statement, subject, () -> hasBundle(subject));
      case "name" -> require(statement, subject, () -> hasImplementation(subject));
      default -> require(statement, subject);
    }
  }

  private void checkCondition(Statement statement, String condition) {
    String subject = StringUtils.substringAfter(condition, ':');
    switch (ShreddingRules.isAboutApplication(condition) ? condition.split(":", 2)[0] : "") {
      case "" -> {
        if (!definitions.containsAll(List.of(condition.split(ShreddingRules.AND)))) {
          require(statement, condition);
        }
      }
      case "app", "enters", "leaves", "crosses" -> {
        // A member of any class would take a search through the whole JDK.
        if (!subject.startsWith("#")) {
          require(statement, subject);
        }
      }
      case "said" -> {}
      default -> require(statement, condition, () -> Feature.isCondition(condition));
    }
  }

  private boolean hasBundle(String base) {
    String path = base.replace('.', '/') + ".properties";
    return jdk.modules().values().stream().anyMatch(module -> module.has(path));
  }

  private boolean hasImplementation(String subject) {
    Named named = Named.parse(subject, "");
    return named != null && !implementations.includedBy(named).isEmpty();
  }

  private void require(Statement statement, String word) {
    statement.patternsOf(word).forEach(this::require);
  }

  private void require(NamePattern pattern) {
    if (!jdk.mayLack(pattern.owner())) {
      pattern.reportIfUnmatched(program, classNames::stream, diagnostics);
    }
  }

  private void requireNative(NamePattern pattern) {
    List<Item> found = pattern.itemsIn(program, classNames::stream);
    if (!found.isEmpty()
        && found.stream()
            .noneMatch(
                item -> item instanceof MethodInfo method && method.has(Opcodes.ACC_NATIVE))) {
      diagnostics.error(
          pattern.place(), pattern + " matches nothing. It must be a native method. [GEN413]");
    }
  }

  private void require(Statement statement, String word, BooleanSupplier exists) {
    if (!word.endsWith(ShreddingRules.OPTIONAL) && !exists.getAsBoolean()) {
      diagnostics.error(
          statement.place(), word + " matches nothing. Correct the name, or remove it. [GEN413]");
    }
  }
}
