package dev.genet.internal.model.config;

import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import java.util.List;
import java.util.Locale;

/**
 * The rules of taint tracking. A method stands for those that override it too.
 *
 * @param namesSources whether a blocked output says where its secret comes from
 * @param secrets fields, and methods whose results are secret
 * @param byDefault there is no {@code Secret}, so these are the fields of entry and shield objects
 */
public record TaintRules(
    Mode mode,
    boolean namesSources,
    List<Item> secrets,
    boolean byDefault,
    List<MethodInfo> declassifiers) {
  public enum Mode {
    OFF,
    EXPLICIT,
    IMPLICIT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public boolean isOn() {
    return mode != Mode.OFF;
  }
}
