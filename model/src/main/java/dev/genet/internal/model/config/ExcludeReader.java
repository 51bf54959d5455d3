package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.ObjectUtils;
import org.objectweb.asm.Opcodes;

/** Reads {@code Exclude}, once it is known what the other rules need. */
public final class ExcludeReader {
  private final Names names;
  private final Diagnostics diagnostics;
  private final List<ClassInfo> needed;
  private final Set<Item> includedByName;

  /** {@code needed} has the entry classes and the shields. */
  ExcludeReader(
      Names names, Diagnostics diagnostics, List<ClassInfo> needed, Set<Item> includedByName) {
    this.names = names;
    this.diagnostics = diagnostics;
    this.needed = needed;
    this.includedByName = includedByName;
  }

  /** Returns the text of the rule for each class and method. Of several it is the least. */
  Map<Item, String> read(List<Rule> rules) {
    Map<Item, String> excluded = new HashMap<>();
    for (Rule rule : rules) {
      List<? extends Item> found = names.findIncluded(rule);
      List<? extends Item> withCode =
          found.stream()
              .filter(item -> !(item instanceof FieldInfo) && !item.has(Opcodes.ACC_NATIVE))
              .toList();
      if (!found.isEmpty() && withCode.isEmpty()) {
        refuse(rule, "has no bytecode to leave out. Name the methods that use it. [GEN119]");
      }
      for (Item item : withCode) {
        if (needed.stream().anyMatch(type -> type.lineage().contains(item))) {
          refuse(
              rule,
              "covers "
                  + item
                  + ", which an entry class or a shield needs. Narrow the rule. [GEN119]");
          break;
        } else if (includedByName.contains(item)) {
          refuse(
              rule,
              "covers " + item + ", which an <Include> names. Keep one of the two rules. [GEN119]");
          break;
        }
        excluded.merge(item, rule.text(), ObjectUtils::min);
      }
    }
    return Collections.unmodifiableMap(excluded);
  }

  private void refuse(Rule rule, String why) {
    diagnostics.error(rule.place(), ruleOf(rule.text()) + " " + why);
  }

  /** The line of genet.xml that leaves out what the pattern covers. */
  public static String ruleOf(String pattern) {
    return "<Exclude>" + pattern.replace("<", "&lt;") + "</Exclude>";
  }
}
