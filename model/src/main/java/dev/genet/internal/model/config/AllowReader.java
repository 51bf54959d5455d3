package dev.genet.internal.model.config;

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

/** Reads an {@link Allow} rule. Whether its path exists is only known with the profiles. */
final class AllowReader {
  private static final String NAME = "[^.\\[\\]*\\s]+";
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

  @Nullable Allow read(Rule rule) {
    String[] member = rule.attributes().getOrDefault("member", "").split("\\s*#\\s*", -1);
    String path = rule.attributes().getOrDefault("path", "");
    if (member.length != 2 || path.isEmpty() || rule.text().isEmpty()) {
      diagnostics.error(
          rule.place(),
          "Write it as <Allow member=\"com.acme.Vault#handle\" path=\"request.body\">com.acme.Upload</Allow>. [GEN104]");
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
    ClassInfo owner = names.findClass(rule, member[0]);
    List<Item> members =
        owner == null ? List.of() : names.findMembersAndInherited(rule, owner, member[1]);
    Type type = typeOf(rule);
    if (owner == null || members.isEmpty() || type == null) {
      return null;
    }
    List<String> steps = STEP.matcher(parts.group(2)).results().map(MatchResult::group).toList();
    return new Allow(owner, member[1], members, parts.group(1), steps, type, rule.place());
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
