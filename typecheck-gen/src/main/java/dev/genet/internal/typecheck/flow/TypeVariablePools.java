package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.typecheck.flow.PointerProgram.Variable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Derives from a generic signature of the JDK what one call does with the program's objects. A
 * method that knows nothing of {@code T} can only pass on the {@code T}s that it is given. So each
 * variable is a pool, which the arguments fill and the result draws from. The pools of a class's
 * variables are the receiver's slots.
 */
final class TypeVariablePools {
  /** Nothing can be put in through these, so they need no way back to their source. */
  private static final Pattern READ_ONLY =
      Pattern.compile("java/util/(Iterator|Enumeration|Spliterator|Optional|stream/Stream)");

  /** The JDK only compares, hashes or prints a parameter of these types. */
  private static final Set<String> INSPECTED = Set.of("java/lang/Object", "java/lang/Comparable");

  private record Pool(Supplier<@Nullable Variable> draw, Consumer<@Nullable Variable> fill) {}

  private final Translation translation;
  private final Heap heap;
  private final Body body;
  private final Map<String, Pool> pools = new HashMap<>();

  /** {@code receiver} is an instance of {@code owner}, or null for a static method. */
  TypeVariablePools(
      Translation translation, Body body, ClassInfo owner, @Nullable Variable receiver) {
    this.translation = translation;
    this.heap = translation.heap;
    this.body = body;
    if (translation.jdkTypes.hasSlots(owner)) {
      int index = 0;
      for (String variable : translation.hierarchy.declarationOf(owner).variables().keySet()) {
        Set<Integer> slots = translation.jdkTypes.slotsOf(owner, index++);
        pools.put(
            variable,
            new Pool(() -> read(receiver, slots), value -> write(receiver, slots, value)));
      }
    }
  }

  /** For a call of the JDK: each of the method's own variables is a pool of this call alone. */
  TypeVariablePools calling(Declaration method) {
    Map<String, Variable> locals = new LinkedHashMap<>();
    for (String variable : method.variables().keySet()) {
      Variable pool = body.newVariable();
      locals.put(variable, pool);
      pools.put(variable, new Pool(() -> pool, value -> body.assign(pool, value)));
    }
    // As in C extends Collection<T>.
    method
        .variables()
        .forEach(
            (variable, bounds) ->
                bounds.stream()
                    .filter(bound -> slotted(bound) != null)
                    .forEach(bound -> consume(bound, locals.get(variable))));
    return this;
  }

  /** From here on, what is given for one of the class's variables stays out of the receiver. */
  void detach(Generic.Variable variable) {
    Variable pool = body.newVariable();
    body.assign(pool, produce(variable));
    pools.put(variable.name(), new Pool(() -> pool, value -> body.assign(pool, value)));
  }

  /** For a call by the JDK, which alone knows what the method's own variables stand for. */
  TypeVariablePools calledAs(Declaration method) {
    pools.keySet().removeAll(method.variables().keySet());
    return this;
  }

  /** A value that the JDK hands to the program. */
  @Nullable Variable produce(Generic type) {
    ClassInfo container = slotted(type);
    if (type instanceof Generic.Variable variable) {
      return poolOf(variable).draw().get();
    } else if (type instanceof Generic.Wildcard wildcard) {
      Generic bound = wildcard.upper() != null ? wildcard.upper() : wildcard.lower();
      return bound == null ? heap.unknown(body) : produce(bound);
    } else if (type instanceof Generic.ArrayOf array
        && !translation.jdkTypes.isClosed(type.erasure())) {
      Variable made = heap.allocate(body, Allocation.Kind.SOME, type.erasure());
      body.store(made, heap.contents.get(0), produce(array.component()));
      return made;
    } else if (container == null) {
      return type.equals(Generic.Named.OBJECT)
          ? heap.compared(body)
          : heap.anyOf(body, type.erasure());
    }
    Variable made = heap.allocate(body, Allocation.Kind.SOME, type.erasure());
    boolean writable = !READ_ONLY.matcher(container.name()).matches();
    forEachArgument(
        container,
        type,
        (argument, slots) -> {
          Variable values = produce(argument);
          for (int slot : slots) {
            body.store(made, heap.contents.get(slot), values);
            if (writable) {
              consume(argument, body.load(made, heap.added.get(slot)));
            }
          }
        });
    return made;
  }

  /** A value that the program hands to the JDK. */
  void consume(Generic type, @Nullable Variable value) {
    if (value == null || !translation.jdkTypes.isFollowed(type.erasure())) {
      return;
    }
    ClassInfo container = slotted(type);
    if (type instanceof Generic.Variable variable) {
      poolOf(variable).fill().accept(value);
    } else if (type instanceof Generic.Wildcard wildcard) {
      Generic bound = wildcard.upper() != null ? wildcard.upper() : wildcard.lower();
      consume(bound == null ? Generic.Named.OBJECT : bound, value);
    } else if (type instanceof Generic.ArrayOf array) {
      exchange(array.component(), value, Set.of(0));
    } else if (container != null) {
      forEachArgument(container, type, (argument, slots) -> exchange(argument, value, slots));
    } else if (INSPECTED.contains(type.erasure().getInternalName())) {
      heap.compare(body, value);
    } else {
      heap.escape(body, value);
    }
  }

  /** The JDK takes from a container of {@code ? extends}, gives to one of {@code ? super}. */
  private void exchange(Generic argument, Variable container, Set<Integer> slots) {
    Generic taken = argument instanceof Generic.Wildcard wildcard ? wildcard.upper() : argument;
    Generic given = argument instanceof Generic.Wildcard wildcard ? wildcard.lower() : argument;
    if (taken != null) {
      consume(taken, read(container, slots));
    }
    // An Object[] is a list of arguments to print or compare.
    if (given != null && !given.equals(Generic.Named.OBJECT)) {
      write(container, slots, produce(given));
    }
  }

  private void forEachArgument(
      ClassInfo container, Generic type, BiConsumer<Generic, Set<Integer>> action) {
    List<Generic> arguments = ((Generic.Named) type).arguments();
    for (int i = 0; i < arguments.size(); i++) {
      action.accept(arguments.get(i), translation.jdkTypes.slotsOf(container, i));
    }
  }

  /** Null for any other type, and for a raw use, of which nothing can be said. */
  private @Nullable ClassInfo slotted(Generic type) {
    ClassInfo known =
        type instanceof Generic.Named named && !named.arguments().isEmpty()
            ? translation.hierarchy.classOf(type.erasure())
            : null;
    return known != null && translation.jdkTypes.hasSlots(known) ? known : null;
  }

  private Pool poolOf(Generic.Variable variable) {
    return pools.getOrDefault(
        variable.name(), new Pool(() -> heap.unknown(body), value -> heap.escape(body, value)));
  }

  private @Nullable Variable read(@Nullable Variable holder, Set<Integer> slots) {
    Variable all = null;
    for (int slot : slots) {
      all = body.union(all, heap.read(body, holder, slot));
    }
    return all;
  }

  private void write(@Nullable Variable holder, Set<Integer> slots, @Nullable Variable value) {
    slots.forEach(slot -> heap.write(body, holder, slot, value));
  }
}
