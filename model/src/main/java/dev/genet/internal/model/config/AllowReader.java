package dev.genet.internal.model.config;

import dev.genet.internal.flow.Flow;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Reads the rules that have a member and a path. Whether its path exists is only known with the
 * profiles.
 */
final class AllowReader {
  private static final String NAME = "[^.\\[\\]*\\s]+";
  private static final String HASH = "\\s*#\\s*";
  private static final Pattern STEP =
      Pattern.compile("\\.\\*\\*|\\." + NAME + "|\\[(?:\\*|key|value|comparator|cause|part)]");
  private static final Pattern PATH = Pattern.compile("(" + NAME + ")((?:" + STEP + ")*+)");
  private static final int MOST_DIMENSIONS = 255;
  private static final List<Type> PRIMITIVES =
      "ZCBSIFJD".chars().mapToObj(letter -> Type.getType(Character.toString(letter))).toList();

  private final Names names;
  private final Diagnostics diagnostics;

  AllowReader(Names names, Diagnostics diagnostics) {
    this.names = names;
    this.diagnostics = diagnostics;
  }

  static boolean isReentry(Rule rule) {
    return Reentry.PATH.equals(rule.attributes().get("path")) && rule.text().contains("#");
  }

  @Nullable Reentry readReentry(Rule rule) {
    String[] member = memberOf(rule);
    String[] called = rule.text().split(HASH, 2);
    ClassInfo callback = member == null ? null : names.findAnyClass(rule, member[0]);
    ClassInfo entry =
        Flow.servedBy(called[0]) != null
            ? names.findAnyClass(rule, called[0])
            : names.findClass(rule, called[0]);
    if (member == null || callback == null || entry == null) {
      return null;
    }
    return new Reentry(
        names.findMembersAndInherited(rule, callback, member[1]),
        entry,
        names.findMembersAndInherited(rule, entry, called[1]));
  }

  @Nullable Allow read(Rule rule) {
    String[] member = memberOf(rule);
    String path = rule.attributes().getOrDefault("path", "");
    if (member == null) {
      return null;
    }
    Matcher parts = PATH.matcher(path);
    if (!parts.matches()) {
      diagnostics.error(
          rule.place(),
          path
              + " is not a path. Write a parameter's name, and then steps such as .field, [*], [key] and [value]. [GEN117]");
      return null;
    }
    ClassInfo owner = names.findAnyClass(rule, member[0]);
    List<Item> members =
        owner == null ? List.of() : names.findMembersAndInherited(rule, owner, member[1]);
    Type type = typeOf(rule);
    if (owner == null || members.isEmpty() || type == null) {
      return null;
    }
    List<String> steps = STEP.matcher(parts.group(2)).results().map(MatchResult::group).toList();
    return new Allow(
        owner,
        member[1],
        members,
        parts.group(1),
        steps,
        type,
        rule.kind() == RuleKind.CALLBACK,
        rule.place());
  }

  /** The class and the member's name, if the rule has all its parts. */
  private String @Nullable [] memberOf(Rule rule) {
    String[] member = rule.attributes().getOrDefault("member", "").split(HASH, -1);
    if (member.length == 2
        && !rule.attributes().getOrDefault("path", "").isEmpty()
        && !rule.text().isEmpty()) {
      return member;
    }
    diagnostics.error(
        rule.place(),
        "Write it as <"
            + rule.name()
            + " member=\"com.acme.Vault#handle\" path=\"request.body\">com.acme.Upload</"
            + rule.name()
            + ">. [GEN104]");
    return null;
  }

  private @Nullable Type typeOf(Rule rule) {
    String element = StringUtils.stripEnd(rule.text(), "[] ");
    String dimensions =
        "[".repeat(Math.min(MOST_DIMENSIONS, StringUtils.countMatches(rule.text(), '[')));
    for (Type primitive : dimensions.isEmpty() ? List.<Type>of() : PRIMITIVES) {
      if (primitive.getClassName().equals(element)) {
        return Type.getType(dimensions + primitive);
      }
    }
    ClassInfo type = names.findAnyClass(rule, element);
    return type == null ? null : Type.getType(dimensions + Type.getObjectType(type.name()));
  }
}
