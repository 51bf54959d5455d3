package dev.genet.internal.model.rules;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.Spelling;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Names classes, as {@code a.B}, or their members, as {@code a.B#member}. A star stands for any
 * part of a name, dots included. A method's name may go on with the start of its descriptor, as in
 * {@code a.B#read([BI}. {@code a.B#one,other} is short for two patterns. A question mark after a
 * class or a member says that it may be missing.
 *
 * @param owner of internal names
 * @param member null for the classes themselves
 * @param descriptor how a method's must start, if that is said
 * @param place the file and line
 */
public record NamePattern(
    String owner, @Nullable String member, String descriptor, boolean optional, String place) {
  public static List<NamePattern> parse(String word, String place) {
    String written = StringUtils.substringBefore(word, '#');
    String owner = written.replace("?", "").replace('.', '/');
    if (!word.contains("#")) {
      return List.of(new NamePattern(owner, null, "", written.endsWith("?"), place));
    }
    return Arrays.stream(StringUtils.substringAfter(word, '#').split(",", -1))
        .map(
            listed -> {
              String signature = listed.replace("?", "");
              String name = StringUtils.substringBefore(signature, '(');
              boolean optional = written.endsWith("?") || listed.endsWith("?");
              return new NamePattern(
                  owner, name, signature.substring(name.length()), optional, place);
            })
        .toList();
  }

  public boolean matchesClass(String internalName) {
    return fits(owner, internalName);
  }

  /** Whatever its class is. A pattern of classes has all their members. */
  public boolean matchesMember(String name, String itsDescriptor) {
    return member == null || (fits(member, name) && itsDescriptor.startsWith(descriptor));
  }

  /** A pattern of classes also matches their members. */
  public boolean matches(Item item) {
    if (!matchesClass(item.owner().name())) {
      return false;
    } else if (item instanceof MethodInfo method) {
      return matchesMember(method.name(), method.descriptor());
    }
    return item instanceof FieldInfo field ? matchesMember(field.name(), "") : member == null;
  }

  /**
   * The classes, or else the members that they declare, methods first.
   *
   * @param classNames the internal names among which a star chooses
   */
  public List<Item> itemsIn(Program program, Supplier<Stream<String>> classNames) {
    return classesIn(program, classNames)
        .flatMap(type -> member == null ? Stream.of(type) : membersOf(type).filter(this::matches))
        .toList();
  }

  /** A name that matches nothing would switch its rule off without a word. */
  public void reportIfUnmatched(
      Program program, Supplier<Stream<String>> classNames, Diagnostics diagnostics) {
    if (optional
        || classesIn(program, classNames).anyMatch(type -> member == null || hasMatch(type))) {
      return;
    }
    List<String> members =
        classesIn(program, classNames)
            .flatMap(NamePattern::membersOf)
            .map(item -> StringUtils.substringBefore(item.toString(), '('))
            .toList();
    if (members.isEmpty()) {
      report(nearestOf(classNames.get().toList()), diagnostics);
    } else {
      report(descriptor.isEmpty() ? Spelling.suggest(toString(), members) : "", diagnostics);
    }
  }

  /** The same for classes that are known only by their internal names. */
  public void reportIfNoneOf(List<String> classNames, Diagnostics diagnostics) {
    if (!optional && classNames.stream().noneMatch(this::matchesClass)) {
      report(nearestOf(classNames), diagnostics);
    }
  }

  private String nearestOf(List<String> classNames) {
    return Spelling.suggest(
        owner.replace('/', '.'), classNames.stream().map(name -> name.replace('/', '.')).toList());
  }

  private void report(String suggestion, Diagnostics diagnostics) {
    diagnostics.error(
        place,
        this
            + " matches nothing."
            + (suggestion.isEmpty() ? " Correct the name, or remove it." : suggestion)
            + " [GEN413]");
  }

  private boolean hasMatch(ClassInfo type) {
    return membersOf(type).anyMatch(this::matches);
  }

  private Stream<ClassInfo> classesIn(Program program, Supplier<Stream<String>> classNames) {
    return (owner.contains("*") ? classNames.get().filter(this::matchesClass) : Stream.of(owner))
        .map(program::find)
        .filter(Objects::nonNull);
  }

  private static Stream<Item> membersOf(ClassInfo type) {
    return Stream.concat(type.methods().stream(), type.fields().stream());
  }

  /** Weaving tries each pattern on each class of the JDK, so this allocates nothing. */
  private static boolean fits(String glob, String name) {
    int star = glob.indexOf('*');
    if (star < 0) {
      return glob.equals(name);
    } else if (!name.regionMatches(0, glob, 0, star)) {
      return false;
    }
    // Each part between two stars takes the first place that it fits, and the last part the end.
    int at = star;
    for (int next; (next = glob.indexOf('*', star + 1)) >= 0; star = next) {
      int length = next - star - 1;
      while (at <= name.length() && !name.regionMatches(at, glob, star + 1, length)) {
        at++;
      }
      at += length;
    }
    int last = glob.length() - star - 1;
    return at <= name.length() - last
        && name.regionMatches(name.length() - last, glob, star + 1, last);
  }

  @Override
  public String toString() {
    return owner.replace('/', '.') + (member == null ? "" : "#" + member + descriptor);
  }
}
