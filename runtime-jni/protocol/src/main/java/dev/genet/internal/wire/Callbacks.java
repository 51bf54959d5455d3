package dev.genet.internal.wire;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parameter types whose calls are replayed on the host, and those calls. */
public final class Callbacks {
  /** The field in which a generated stand-in keeps its tie to the call. */
  public static final String SINK_FIELD = "genet$sink";

  public final List<String> types;
  public final List<EntryMethod> methods;

  public Callbacks(List<String> types, List<EntryMethod> methods) {
    this.types = Collections.unmodifiableList(new ArrayList<>(types));
    this.methods = Collections.unmodifiableList(new ArrayList<>(methods));
  }

  /** The binary name of the class that stands in for a callback in the enclave. */
  public static String standInOf(String type, boolean isPlatformType) {
    // Only the JDK may add classes to its packages.
    return (isPlatformType ? "genet.callback." : "") + type + "$GenetCallback";
  }

  /** The callback type of each of a call's arguments, or null where it has none. */
  public @Nullable String[] typesIn(EntryMethod method) {
    List<@Nullable String> found = new ArrayList<>();
    if (method.kind == EntryMethod.Kind.VIRTUAL) {
      found.add(null);
    }
    Matcher parameter =
        Pattern.compile("\\[*(?:L[^;]*;|[A-Z])")
            .matcher(method.descriptor)
            .region(1, method.descriptor.indexOf(')'));
    while (parameter.find()) {
      String name = parameter.group().replaceFirst("^L(.*);$", "$1").replace('/', '.');
      found.add(parameter.group().startsWith("L") && types.contains(name) ? name : null);
    }
    return found.toArray(new String[0]);
  }
}
