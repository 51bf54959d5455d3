package dev.genet.internal.model.code;

import java.util.stream.Stream;

/**
 * A method that lowering adds to an entry class or its superclass, for a field that a container
 * sets or a private method that it calls. It has that member's annotations, so the container uses
 * it in the member's place, and it is an entry method like any other.
 */
public final class Forwarder {
  private static final String SETS = "genet$set$";
  private static final String CALLS = "genet$call$";

  private Forwarder() {}

  public static boolean isOne(MethodInfo method) {
    return method.name().startsWith(SETS) || method.name().startsWith(CALLS);
  }

  /** A superclass's namesake is another member, so its forwarder must not be overridden. */
  public static String nameFor(Item member) {
    String own = nameOf(member);
    long above =
        member.owner().lineage().stream()
            .skip(1)
            .filter(
                type ->
                    Stream.concat(type.fields().stream(), type.methods().stream())
                        .map(Forwarder::nameOf)
                        .anyMatch(own::equals))
            .count();
    return (member instanceof FieldInfo ? SETS : CALLS) + own + (above == 0 ? "" : "$" + above);
  }

  public static boolean existsFor(Item member) {
    String name = nameFor(member);
    return member.owner().methods().stream().anyMatch(method -> method.name().equals(name));
  }

  private static String nameOf(Item member) {
    return member instanceof FieldInfo field ? field.name() : ((MethodInfo) member).name();
  }
}
