package dev.genet.internal.model.config;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Which objects stay on the host.
 *
 * @param everywhere the types of the {@code Callback} rules that have no path
 * @param atPaths the other {@code Callback} rules
 * @param types the types of all those rules, each with the file and line of one
 */
public record CallbackRules(
    List<ClassInfo> everywhere,
    List<Allow> atPaths,
    Map<ClassInfo, String> types,
    List<Reentry> reentries) {
  public static final CallbackRules NONE =
      new CallbackRules(List.of(), List.of(), Map.of(), List.of());

  /** Whether a generated class can take the place of any instance of a type. */
  public static boolean canBeStubbed(ClassInfo type) {
    return !type.has(Opcodes.ACC_FINAL)
        && type.node().permittedSubclasses == null
        && type.node().superName != null
        && !type.isSubtypeOf("java/lang/Enum")
        && !type.isThrowable()
        && (!type.isPlatform() || type.has(Opcodes.ACC_PUBLIC));
  }

  /** Whether a rule without a path keeps an instance on the host, where a type is declared. */
  public boolean keeps(ClassInfo made, ClassInfo declared) {
    return everywhere.stream().anyMatch(type -> keeps(type, made, declared));
  }

  /** Whether the rule for a type does. Code that expects another type could not use its stub. */
  public static boolean keeps(ClassInfo type, ClassInfo made, ClassInfo declared) {
    return made.supertypes().contains(type)
        && (type.supertypes().contains(declared)
            || (declared.supertypes().contains(type) && canBeStubbed(declared)));
  }

  /** The type of the rule whose path is just this parameter, if there is one. */
  public @Nullable ClassInfo keptAt(BoundaryMethod called, int parameter) {
    return atPaths.stream()
        .filter(rule -> rule.steps().isEmpty() && startsAt(rule, called, parameter))
        .map(this::typeOf)
        .findFirst()
        .orElse(null);
  }

  /** The types of all rules that hold at a path of a method's input. */
  public Stream<ClassInfo> at(BoundaryMethod called, String path) {
    return Stream.concat(
        everywhere.stream(),
        atPaths.stream().filter(rule -> leadsTo(rule, called, path)).map(this::typeOf));
  }

  /** The types of the rules for a path that starts at a callback's result. */
  public Stream<ClassInfo> inResultOf(MethodInfo callback, String path) {
    return atPaths.stream()
        .filter(rule -> rule.members().contains(callback) && rule.root().equals("result"))
        .filter(rule -> path.matches("result" + stepsOf(rule)))
        .map(this::typeOf);
  }

  private static String stepsOf(Allow rule) {
    return rule.steps().stream()
        .map(step -> step.equals(Allow.ANY_STEPS) ? "([.\\[].*)?" : Pattern.quote(step))
        .collect(Collectors.joining());
  }

  private static boolean leadsTo(Allow rule, BoundaryMethod called, String path) {
    String steps = stepsOf(rule);
    return IntStream.range(0, Type.getArgumentCount(called.method().descriptor()))
        .filter(parameter -> startsAt(rule, called, parameter))
        .anyMatch(
            parameter ->
                path.matches(
                    "(arg"
                        + parameter
                        + "|"
                        + Pattern.quote(called.method().parameterName(parameter))
                        + ")"
                        + steps));
  }

  private ClassInfo typeOf(Allow rule) {
    return types.keySet().stream()
        .filter(type -> type.name().equals(rule.type().getInternalName()))
        .findFirst()
        .orElseThrow();
  }

  /** Whether the path of any rule starts at this parameter. */
  public boolean hasPathFrom(BoundaryMethod called, int parameter) {
    return atPaths.stream().anyMatch(rule -> startsAt(rule, called, parameter));
  }

  private static boolean startsAt(Allow rule, BoundaryMethod called, int parameter) {
    return rule.members().contains(called.method())
        && called.entry().supertypes().contains(rule.owner())
        && (rule.root().equals("arg" + parameter)
            || rule.root().equals(called.method().parameterName(parameter)));
  }

  /** The rule that keeps a parameter on the host, for a message. */
  public static String lineFor(String member, String path, Object type) {
    return "<Callback member=\"%s\" path=\"%s\">%s</Callback>"
        .formatted(member.replace("<", "&lt;"), path, type);
  }
}
