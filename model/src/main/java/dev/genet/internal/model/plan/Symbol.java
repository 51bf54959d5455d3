package dev.genet.internal.model.plan;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The name of a class, method or field. A class sorts just before its members.
 *
 * @param name empty for a class, as is its descriptor
 */
public record Symbol(String owner, String name, String descriptor) implements Comparable<Symbol> {
  public static Symbol ofClass(String name) {
    return new Symbol(name, "", "");
  }

  public static Symbol of(Item item) {
    String owner = item.owner().name();
    if (item instanceof MethodInfo method) {
      return new Symbol(owner, method.name(), method.descriptor());
    }
    return item instanceof FieldInfo field
        ? new Symbol(owner, field.name(), field.node().desc)
        : ofClass(owner);
  }

  public static List<Symbol> ofAll(Collection<? extends Item> items) {
    return items.stream().map(Symbol::of).toList();
  }

  public boolean isClass() {
    return name.isEmpty();
  }

  public boolean isMethod() {
    return descriptor.startsWith("(");
  }

  public boolean isField() {
    return !isClass() && !isMethod();
  }

  /** As {@link MethodInfo#signature}. */
  public String signature() {
    return name + descriptor;
  }

  /** What it names among these classes, if they have it. */
  public @Nullable Item findIn(Program classes) {
    ClassInfo type = classes.find(owner);
    if (type == null || isClass()) {
      return type;
    }
    return isMethod() ? type.declared(signature()) : type.resolveField(name, descriptor);
  }

  /** For a method that is known to exist. */
  public MethodInfo methodIn(Program classes) {
    return Objects.requireNonNull(classes.get(owner).declared(signature()), this::toString);
  }

  @Override
  public int compareTo(Symbol other) {
    // Most neighbours share their owner, whose name is long.
    int order = owner.equals(other.owner) ? 0 : owner.compareTo(other.owner);
    if (order == 0) {
      order = name.compareTo(other.name);
    }
    return order == 0 ? descriptor.compareTo(other.descriptor) : order;
  }

  /** As reports name it, which leaves out the type of a result or a field. */
  @Override
  public String toString() {
    String type = owner.replace('/', '.');
    if (!isMethod()) {
      return isClass() ? type : type + "#" + name;
    }
    StringJoiner text = new StringJoiner(", ", type + "#" + name + "(", ")");
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      text.add(parameter.getClassName());
    }
    return text.toString();
  }
}
