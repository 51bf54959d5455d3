package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a {@code Separate} rule into the name that {@link BoundaryRules#separate} has for it. */
final class SeparateReader {
  private final Names names;
  private final Diagnostics diagnostics;
  private final Set<ClassInfo> entryClasses;

  SeparateReader(Names names, Diagnostics diagnostics, Set<ClassInfo> entryClasses) {
    this.names = names;
    this.diagnostics = diagnostics;
    this.entryClasses = entryClasses;
  }

  @Nullable String read(Rule rule) {
    String[] parts = rule.text().split("\\s*#\\s*", -1);
    if (parts.length == 2) {
      ClassInfo owner = names.findAnyClass(rule, parts[0]);
      List<Item> members =
          owner == null ? List.of() : names.findMembersAndInherited(rule, owner, parts[1]);
      if (owner == null || members.isEmpty()) {
        return null;
      }
      for (Item member : members) {
        if (member instanceof FieldInfo && member.isStatic() && !member.owner().isPlatform()) {
          return member.toString();
        }
      }
      for (Item member : members) {
        if (member instanceof MethodInfo
            && (entryClasses.contains(owner) || (owner.isPlatform() && member.isStatic()))) {
          return owner + "#" + parts[1];
        }
      }
    }
    diagnostics.error(
        rule.place(),
        rule.text()
            + " cannot be separate. Name a static field, a method of an entry class, or a static method of the JDK, as Class#member. [GEN118]");
    return null;
  }
}
