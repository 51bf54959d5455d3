package dev.genet.internal.shredding;

import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Slice;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;

/** Tells ProGuard what Genet started from, so that neither the input nor the roots can differ. */
public final class ProGuardOptions {
  private static final String ONLY_CLASSES = "(!META-INF/**,!module-info.class,**.class)";

  private ProGuardOptions() {}

  /** The input, the libraries, and the roots that the configuration and the integration give. */
  public static List<String> of(Program program, Slice slice) {
    List<String> options = new ArrayList<>();
    program.classPath().containers().forEach(jar -> options.add(input("-injars", jar.path())));
    options.add(input("-libraryjars", program.runtime().path()));
    options.add("-libraryjars '" + program.jdk().home() + "/jmods'(!**.jar;!module-info.class)");
    options.addAll(keepRules(slice, reason -> reason.by() == null));
    return options;
  }

  /** Genet takes these roots from the service files, which ProGuard does not read. */
  public static List<String> serviceProviders(Slice slice) {
    return keepRules(slice, reason -> reason.kind() == Reason.Kind.SERVICE);
  }

  private static List<String> keepRules(Slice slice, Predicate<Reason> isRoot) {
    return slice.kept().entrySet().stream()
        .filter(kept -> isRoot.test(kept.getValue()))
        .map(kept -> "-keep class " + kept.getKey().owner() + memberOf(kept.getKey()))
        .toList();
  }

  private static String input(String option, Path jar) {
    return option + " '" + jar + "'" + ONLY_CLASSES;
  }

  private static String memberOf(Item item) {
    if (item instanceof FieldInfo field) {
      return " { %s %s; }".formatted(field.type().getClassName(), field.name());
    }
    if (item instanceof MethodInfo method) {
      return " { %s %s(%s); }"
          .formatted(
              Type.getReturnType(method.descriptor()).getClassName(),
              method.name(),
              Arrays.stream(Type.getArgumentTypes(method.descriptor()))
                  .map(Type::getClassName)
                  .collect(Collectors.joining(",")));
    }
    return "";
  }
}
