package dev.genet.internal.audit;

import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;

/** The methods that a class can override in a type of the JDK, which the JDK may then call. */
final class JdkMethods {
  private JdkMethods() {}

  static boolean isJdks(String type) {
    return ClassLoader.getPlatformClassLoader().getResource(type.replace('.', '/') + ".class")
        != null;
  }

  /** Asks the JDK that this tool runs on, whose public types only ever gain methods. */
  static Stream<Member> overridableIn(String jdkType) {
    try {
      Class<?> type = Class.forName(jdkType, false, ClassLoader.getPlatformClassLoader());
      return Stream.concat(
              Arrays.stream(type.getMethods()),
              Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                  .flatMap(owner -> Arrays.stream(owner.getDeclaredMethods())))
          .filter(method -> (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0)
          .map(
              method ->
                  new Member(
                      jdkType,
                      method.getName(),
                      MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                          .toMethodDescriptorString()))
          .sorted(Comparator.comparing(Member::toString));
    } catch (ClassNotFoundException missing) {
      return Stream.empty();
    }
  }
}
