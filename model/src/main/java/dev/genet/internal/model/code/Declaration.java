package dev.genet.internal.model.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The generic signature of a class, a method or a field.
 *
 * @param variables in order, each with its bounds
 * @param types a class's direct supertypes, a method's parameters and result, or a field's type
 * @param thrown a method's exceptions, which a compiler lists only if one is a variable
 * @param withoutClassBound the variables whose first bound is an interface
 */
public record Declaration(
    Map<String, List<Generic>> variables,
    List<Generic> types,
    List<Generic> thrown,
    Set<String> withoutClassBound) {
  public static Declaration of(ClassInfo type) {
    return orErased(
        parse(type.node().signature),
        type.directSupertypeNames().stream().map(Type::getObjectType).toList());
  }

  public static Declaration of(MethodInfo method) {
    return orErased(parse(method.node().signature), erasedTypesOf(method));
  }

  /** A method as a subclass sees it, with its supertypes' variables filled in. */
  public static Declaration of(ClassInfo subclass, MethodInfo method) {
    return orErased(InheritedSignature.declarationOf(subclass, method), erasedTypesOf(method));
  }

  public static Declaration of(FieldInfo field) {
    return orErased(parse(field.node().signature), List.of(field.type()));
  }

  /**
   * Exactly what is written. Null for a malformed signature too, which obfuscators leave, and which
   * the JVM loads without complaint.
   */
  public static @Nullable Declaration parse(@Nullable String signature) {
    return signature == null ? null : SignatureParser.parse(signature);
  }

  /** The internal names of the classes in a signature, in the order of the text. */
  public static List<String> classNamesIn(@Nullable String signature) {
    Declaration parsed = parse(signature);
    return parsed == null
        ? List.of()
        : Stream.concat(parsed.variables.values().stream(), Stream.of(parsed.types, parsed.thrown))
            .flatMap(List::stream)
            .flatMap(Generic::classNames)
            .toList();
  }

  /** A method's result, or a field's type. */
  public Generic result() {
    return types.get(types.size() - 1);
  }

  /** Its own variables hide those of the same name among the bindings. */
  Declaration substitute(Map<String, Generic> bindings) {
    Map<String, Generic> visible = new HashMap<>(bindings);
    visible.keySet().removeAll(variables.keySet());
    Map<String, List<Generic>> bounded = new LinkedHashMap<>();
    variables.forEach((name, bounds) -> bounded.put(name, substitute(bounds, visible)));
    return new Declaration(
        bounded, substitute(types, visible), substitute(thrown, visible), withoutClassBound);
  }

  String toMethodSignature() {
    StringBuilder text = new StringBuilder();
    variables.forEach(
        (name, bounds) -> {
          text.append(name).append(withoutClassBound.contains(name) ? ":" : "");
          bounds.forEach(bound -> text.append(':').append(bound.signature()));
        });
    if (!variables.isEmpty()) {
      text.insert(0, '<').append('>');
    }
    text.append('(');
    types.subList(0, types.size() - 1).forEach(parameter -> text.append(parameter.signature()));
    text.append(')').append(result().signature());
    thrown.forEach(exception -> text.append('^').append(exception.signature()));
    return text.toString();
  }

  private static List<Generic> substitute(List<Generic> types, Map<String, Generic> bindings) {
    return types.stream().map(type -> type.substitute(bindings)).toList();
  }

  private static List<Type> erasedTypesOf(MethodInfo method) {
    List<Type> erased = new ArrayList<>(List.of(Type.getArgumentTypes(method.descriptor())));
    erased.add(Type.getReturnType(method.descriptor()));
    return erased;
  }

  /** The erasure also stands in where a signature leaves out parameters that the compiler added. */
  private static Declaration orErased(@Nullable Declaration written, List<Type> erased) {
    return written != null && written.types.size() == erased.size()
        ? written
        : new Declaration(Map.of(), erased.stream().map(Generic::of).toList(), List.of(), Set.of());
  }
}
