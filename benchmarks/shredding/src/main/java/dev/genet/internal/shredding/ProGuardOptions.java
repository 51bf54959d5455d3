package dev.genet.internal.shredding;

import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.KeptCode;
import dev.genet.internal.model.plan.Symbol;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;

/** Tells ProGuard what Genet started from, so that neither the input nor the roots can differ. */
public final class ProGuardOptions {
  private static final String ONLY_CLASSES = "(!META-INF/**,!module-info.class,**.class)";

  private ProGuardOptions() {}

  /** The input, the libraries, and the roots that the configuration and the integration give. */
  public static List<String> of(Program program, KeptCode kept) {
    List<String> options = new ArrayList<>();
    program.classPath().containers().forEach(jar -> options.add(input("-injars", jar.path())));
    options.add(input("-libraryjars", program.runtime().path()));
    options.add("-libraryjars '" + program.jdk().home() + "/jmods'(!**.jar;!module-info.class)");
    options.addAll(keepRules(kept, edge -> edge.by() == null));
    return options;
  }

  /** Genet takes these roots from the service files, which ProGuard does not read. */
  public static List<String> serviceProviders(KeptCode kept) {
    return keepRules(kept, edge -> edge.cause() == Cause.SERVICE);
  }

  private static List<String> keepRules(KeptCode kept, Predicate<Edge> isRoot) {
    return kept.items().entrySet().stream()
        .filter(item -> item.getValue().edges().stream().anyMatch(isRoot))
        .map(Map.Entry::getKey)
        .map(item -> "-keep class " + Symbol.ofClass(item.owner()) + memberOf(item))
        .toList();
  }

  private static String input(String option, Path jar) {
    return option + " '" + jar + "'" + ONLY_CLASSES;
  }

  private static String memberOf(Symbol item) {
    if (item.isField()) {
      return " { %s %s; }".formatted(Type.getType(item.descriptor()).getClassName(), item.name());
    }
    if (item.isMethod()) {
      return " { %s %s(%s); }"
          .formatted(
              Type.getReturnType(item.descriptor()).getClassName(),
              item.name(),
              Arrays.stream(Type.getArgumentTypes(item.descriptor()))
                  .map(Type::getClassName)
                  .collect(Collectors.joining(",")));
    }
    return "";
  }
}
