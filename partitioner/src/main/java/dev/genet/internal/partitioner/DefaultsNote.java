package dev.genet.internal.partitioner;

import dev.genet.internal.wire.DefaultKind;
import java.util.List;
import java.util.Locale;

/** The line in which a build says who uses a default that genet.xml does not choose. */
final class DefaultsNote {
  private static final int MOST_SHOWN = 5;

  private DefaultsNote() {}

  static String on(String attribute, List<String> methods) {
    DefaultKind kind = DefaultKind.valueOf(attribute.toUpperCase(Locale.ROOT));
    int shown = Math.min(methods.size(), MOST_SHOWN);
    return "Note: The default "
        + (kind == DefaultKind.ASSERTIONS ? "for assertions" : attribute)
        + " is used by "
        + String.join(", ", methods.subList(0, shown))
        + (shown < methods.size() ? " and more, which the report lists" : "")
        + ". The host's may differ. "
        + kind.remedies("...")
        + " [GEN315]";
  }
}
