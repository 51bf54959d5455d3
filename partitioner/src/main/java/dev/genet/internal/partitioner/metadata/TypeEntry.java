package dev.genet.internal.partitioner.metadata;

import com.google.common.collect.Iterables;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.partitioner.reach.Guesses;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.SerializationPlugin;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * What GraalVM's metadata registers of one class.
 *
 * @param flags the keys that are true, such as {@code allDeclaredFields}
 * @param methods those that may be called
 * @param queried those that may only be found
 */
record TypeEntry(
    String name,
    Set<String> flags,
    List<Signature> methods,
    List<Signature> queried,
    List<String> fields) {
  private static final String LISTED = "type";
  private static final String SERIALIZABLE = "serializable";
  private static final String ALLOCATED = "unsafeAllocated";

  /** Without {@code parameters} it stands for all overloads. */
  record Signature(String name, @Nullable List<String> parameters) {
    static Signature of(JsonElement json) {
      return new Signature(
          JsonFields.text(json, "name"),
          JsonFields.has(json, "parameterTypes")
              ? JsonFields.elementsAt(json, "parameterTypes").stream()
                  .map(type -> sourceNameOf(type.getAsString()))
                  .toList()
              : null);
    }

    boolean matches(MethodInfo method) {
      return method.name().equals(name)
          && (parameters == null
              || parameters.equals(
                  Stream.of(Type.getArgumentTypes(method.descriptor()))
                      .map(Type::getClassName)
                      .toList()));
    }
  }

  static TypeEntry of(JsonObject json, boolean serializable) {
    Set<String> flags = new HashSet<>();
    json.asMap()
        .forEach(
            (key, value) -> {
              if (value.isJsonPrimitive()
                  && value.getAsJsonPrimitive().isBoolean()
                  && value.getAsBoolean()) {
                flags.add(key);
              }
            });
    // The key "type" also registers all members for queries, and the older "name" does not.
    if (json.has(LISTED)) {
      flags.add(LISTED);
    }
    if (serializable) {
      flags.add(SERIALIZABLE);
    }
    return new TypeEntry(
        sourceNameOf(JsonFields.text(json, json.has("type") ? "type" : "name")).replace("[]", ""),
        flags,
        JsonFields.elementsAt(json, "methods").stream().map(Signature::of).toList(),
        JsonFields.elementsAt(json, "queriedMethods").stream().map(Signature::of).toList(),
        JsonFields.elementsAt(json, "fields").stream()
            .map(field -> JsonFields.text(field, "name"))
            .toList());
  }

  static TypeEntry ofProxy(String name) {
    return new TypeEntry(name, Set.of(ALLOCATED), List.of(), List.of(), List.of());
  }

  /** An array may be written as {@code Class#getName} gives it. */
  private static String sourceNameOf(String name) {
    return name.startsWith("[") ? Type.getType(name.replace('.', '/')).getClassName() : name;
  }

  boolean mayBeMet(Scope scope) {
    return scope.loadsClasses() || scope.classIfKept(name) != null;
  }

  void keep(Guesses keeper, Reason reason) {
    ClassInfo type = keeper.find(name);
    if (type == null) {
      return;
    }
    keeper.load(type, reason);
    if (flags.contains(ALLOCATED) || (flags.contains(SERIALIZABLE) && !type.isAbstract())) {
      keeper.instantiate(type, reason);
    }
    if (flags.contains(SERIALIZABLE)) {
      type.lineage()
          .forEach(part -> SerializationPlugin.keepSerialForm(keeper.solver, part, reason));
    }
    if (flags.contains(LISTED)
        || flags.contains("allDeclaredClasses")
        || flags.contains("allPublicClasses")
        || flags.contains("allNestMembers")) {
      keeper.nestedIn(type).forEach(nested -> keeper.declare(nested, reason));
    }
    for (ClassInfo owner : type.supertypes()) {
      for (Item member : Iterables.concat(owner.fields(), owner.methods())) {
        if (isRegistered(member, type, "all") || (owner == type && isNamed(member))) {
          keeper.use(member, reason);
        } else if (isRegistered(member, type, "queryAll")
            || (owner == type
                && member instanceof MethodInfo method
                && anyMatches(queried, method))) {
          keeper.declare(member, reason);
        }
      }
    }
  }

  private boolean isNamed(Item member) {
    return member instanceof MethodInfo method
        ? anyMatches(methods, method)
        : fields.contains(((FieldInfo) member).name());
  }

  private static boolean anyMatches(List<Signature> signatures, MethodInfo method) {
    return signatures.stream().anyMatch(signature -> signature.matches(method));
  }

  /** By a flag such as {@code allPublicMethods}, whose first words are given. */
  private boolean isRegistered(Item member, ClassInfo type, String verb) {
    if (member instanceof MethodInfo method
        && (method.isInitializer() || (method.isConstructor() && method.owner() != type))) {
      return false;
    }
    String kind =
        member instanceof MethodInfo method
            ? (method.isConstructor() ? "Constructors" : "Methods")
            : "Fields";
    boolean listed = verb.equals("queryAll") && flags.contains(LISTED);
    return (member.owner() == type && (listed || flags.contains(verb + "Declared" + kind)))
        || (member.has(Opcodes.ACC_PUBLIC) && (listed || flags.contains(verb + "Public" + kind)));
  }
}
