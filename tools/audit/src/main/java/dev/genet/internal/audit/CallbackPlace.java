package dev.genet.internal.audit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.bcel.generic.Type;
import org.jspecify.annotations.Nullable;

/**
 * Objects that stay on the host, and what crosses when the enclave calls them. The keys of its JSON
 * are these names.
 *
 * @param paths where they may stand, each with its entry method
 */
public record CallbackPlace(List<String> types, List<String> paths, Map<String, Call> methods) {
  /**
   * The ways out and in through one method.
   *
   * @param out the types of the arguments
   * @param in the classes that the host may send as the {@code result}, as what is {@code thrown},
   *     and in each argument that it may change
   * @param fields those of the application's classes that it may assign in those arguments
   * @param reentries the entry methods that it may call while the enclave waits
   */
  public record Call(
      List<String> out,
      Map<String, List<String>> in,
      @Nullable List<String> fields,
      List<String> reentries) {}

  /** {@code classesAt} describes where one of the stub's steps leads. */
  static CallbackPlace of(
      InputAutomaton.Stub stub,
      List<String> paths,
      Function<InputAutomaton.Step, List<String>> classesAt) {
    Map<String, Call> methods = new LinkedHashMap<>();
    for (InputAutomaton.Answer answer : stub.answers()) {
      String descriptor = answer.method().descriptor();
      Type result = Type.getReturnType(descriptor);
      Map<String, List<String>> in = new LinkedHashMap<>();
      if (Conversions.isPrimitive(result)) {
        in.put(InputAutomaton.RESULT, List.of(result.toString()));
      }
      answer.ways().forEach((way, step) -> in.put(way, classesAt.apply(step)));
      // Two methods may differ in their results alone.
      String name = answer.method().toString();
      methods.put(
          methods.containsKey(name) ? name + " returning " + result : name,
          new Call(
              Stream.of(Type.getArgumentTypes(descriptor)).map(Type::toString).toList(),
              in,
              answer.fields().isEmpty() ? null : answer.fields(),
              answer.reentries().stream().map(Member::toString).toList()));
    }
    return new CallbackPlace(stub.types(), paths, methods);
  }
}
