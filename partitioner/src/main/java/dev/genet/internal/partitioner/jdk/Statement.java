package dev.genet.internal.partitioner.jdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.TextFiles;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * One statement of {@code jdk17.txt}, whose head explains the verbs and conditions.
 *
 * @param conditions of which one must hold; empty if there is none to wait for
 */
record Statement(String verb, List<String> subjects, List<String> conditions) {
  static List<Statement> readAll() {
    try {
      String text =
          IOUtils.toString(Objects.requireNonNull(Statement.class.getResource("jdk17.txt")), UTF_8);
      return TextFiles.statementsOf(text).stream().map(Statement::parse).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Statement parse(String line) {
    String[] halves = line.split(" (if|unless) ", 2);
    List<String> words = List.of(halves[0].split(" "));
    return new Statement(
        words.get(0),
        words.subList(1, words.size()),
        halves.length == 1 ? List.of() : List.of(halves[1].split(" ")));
  }

  /** The class of a subject, or null if this build of the JDK lacks it. */
  static @Nullable ClassInfo classOf(Program program, String subject) {
    return program.find(subject.replaceFirst("#.*", "").replace('.', '/'));
  }

  /** A class, or what {@code Class#one,prefix*,other(I)} names. A descriptor may be cut short. */
  static List<Item> itemsOf(Program program, String subject) {
    if (subject.endsWith("*") && !subject.contains("#")) {
      String prefix = subject.replace('.', '/').replace("*", "");
      return program
          .jdk()
          .classNames()
          .filter(name -> name.startsWith(prefix))
          .<Item>map(program::get)
          .toList();
    }
    ClassInfo owner = classOf(program, subject);
    if (owner != null && !subject.contains("#")) {
      return List.of(owner);
    }
    List<Item> members = new ArrayList<>();
    if (owner != null) {
      for (String name : subject.substring(subject.indexOf('#') + 1).split(",", -1)) {
        String prefix =
            name.contains("(") ? name : name.endsWith("*") ? name.replace("*", "") : name + "(";
        owner.methods().stream()
            .filter(method -> method.signature().startsWith(prefix))
            .forEach(members::add);
        owner.fields().stream()
            .filter(field -> (field.name() + "(").startsWith(prefix))
            .forEach(members::add);
      }
    }
    return members;
  }
}
