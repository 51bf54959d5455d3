package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.typecheck.flow.PointerProgram.Variable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Writes, in place of a call of the JDK, what it does with the program's objects. Each call site
 * gets flows of its own, which keeps one list's contents out of another.
 */
final class JdkCalls {
  static final Type COMPARATOR = Type.getType(Comparator.class);

  /** They hand back their last argument or what it supplies, and do not keep it. */
  private static final Set<String> WITH_FALLBACK = Set.of("getOrDefault", "orElse", "orElseGet");

  /** Their generic methods are as blind to their variables as a container's are. */
  private static final Pattern WITH_GENERIC_METHODS =
      Pattern.compile(
          "java/util/(function/|stream/)?[^/]*|java/util/concurrent/(Abstract)?ExecutorService");

  private static final Set<String> TO_ARRAY = Set.of("toArray", "copyInto");

  private static final Set<String> HELPERS =
      Set.of("java/util/Objects", "java/util/Arrays", "java/util/Collections");

  /** They print, compare or hash their arguments, and keep none. */
  private static final Pattern INSPECTING =
      Pattern.compile(
          "java/lang/(Object|Enum|Record|Comparable|String(Builder|Buffer)?|CharSequence)\\..*"
              + "|java/io/Print(Stream|Writer)\\.(print|format|append).*"
              + "|java/lang/(Class\\.isInstance|System\\.identityHashCode|Thread\\.holdsLock"
              + "|reflect/Array\\.getLength|AssertionError\\.<init>)|java/text/MessageFormat\\.format"
              + "|.*\\.(equals|hashCode|toString|compareTo)");

  /** Their result has the class and the contents of their first operand. */
  private static final Pattern COPYING =
      Pattern.compile(
          ".*\\.clone\\(\\).*|java/util/Arrays\\.copyOf(Range)?\\(\\[Ljava/lang/Object;I+\\).*"
              + "|java/util/stream/BaseStream\\..*\\)Ljava/util/stream/BaseStream;");

  private final Translation translation;
  private final Heap heap;
  private final Map<MethodInfo, Function<Call, @Nullable Variable>> models = new HashMap<>();

  JdkCalls(Translation translation) {
    this.translation = translation;
    this.heap = translation.heap;
  }

  @Nullable Variable write(MethodInfo target, Call call) {
    return models.computeIfAbsent(target, this::modelOf).apply(call);
  }

  /** A call of code that is not known at all. */
  @Nullable Variable writeOpaque(Call call) {
    boolean takesObjects = false;
    Type[] parameters = Type.getArgumentTypes(call.descriptor());
    for (int i = 0; i < parameters.length; i++) {
      if (translation.jdkTypes.isFollowed(parameters[i])) {
        takesObjects = true;
        heap.escape(call.body(), call.arguments().get(i));
      }
    }
    boolean trivial = call.name().equals(MethodInfo.CONSTRUCTOR) && !takesObjects;
    if (!trivial && translation.jdkTypes.isFollowed(Type.getObjectType(call.owner()))) {
      heap.escape(call.body(), call.receiver());
    }
    return heap.anyOf(call.body(), call.result());
  }

  private Function<Call, @Nullable Variable> modelOf(MethodInfo target) {
    String name = target.owner().name() + '.' + target.name();
    Declaration declaration = Declaration.of(target);
    if (COPYING.matcher(name + target.descriptor()).matches()) {
      return call -> target.isStatic() ? call.arguments().get(0) : call.receiver();
    } else if (name.equals("java/lang/System.arraycopy")) {
      return call -> store(call, 2, heap.read(call.body(), call.arguments().get(0), 0));
    } else if (name.equals("java/util/Arrays.fill")) {
      return call -> store(call, 0, call.arguments().get(call.arguments().size() - 1));
    } else if (TO_ARRAY.contains(target.name()) && translation.jdkTypes.hasSlots(target.owner())) {
      return this::toArray;
    } else if (isParametric(target, declaration)) {
      return call -> writeParametric(target.owner(), declaration, call);
    }
    Type result = Type.getReturnType(target.descriptor());
    boolean yieldsNothing =
        !translation.jdkTypes.isFollowed(result) || translation.jdkTypes.isClosed(result);
    return yieldsNothing && INSPECTING.matcher(name).matches()
        ? call -> heap.anyOf(call.body(), result)
        : this::writeOpaque;
  }

  private boolean isParametric(MethodInfo target, Declaration declaration) {
    String owner = target.owner().name();
    boolean covered =
        translation.jdkTypes.hasSlots(target.owner())
            || HELPERS.contains(owner)
            || (!declaration.variables().isEmpty()
                && WITH_GENERIC_METHODS.matcher(owner).matches()
                && !translation.jdkTypes.isExtended(target.owner()));
    // Given a Class, a method can make or cast to a T.
    boolean knowsItsVariables =
        target.descriptor().contains("Ljava/lang/Class;") && !owner.startsWith("java/util/Enum");
    return covered && !knowsItsVariables && declaration.result().parts().noneMatch(this::isUntyped);
  }

  private boolean isUntyped(Generic part) {
    ClassInfo known = translation.hierarchy.classOf(part.erasure());
    return part instanceof Generic.Named named
        && named.arguments().isEmpty()
        && known != null
        && (part.equals(Generic.Named.OBJECT) || translation.jdkTypes.hasSlots(known));
  }

  private @Nullable Variable writeParametric(ClassInfo owner, Declaration declaration, Call call) {
    Body body = call.body();
    TypeVariablePools pools =
        new TypeVariablePools(translation, body, owner, call.receiver()).calling(declaration);
    if (WITH_FALLBACK.contains(call.name())
        && declaration.result() instanceof Generic.Variable held) {
      pools.detach(held);
    }
    for (int i = 0; i < call.arguments().size(); i++) {
      Variable argument = call.arguments().get(i);
      if (declaration.types().get(i) instanceof Generic.Named named
          && named.name().equals("java/lang/Class")) {
        pools.consume(
            named.arguments().get(0), translation.allocationSites.constantsOf(body, argument));
      } else {
        pools.consume(declaration.types().get(i), argument);
      }
    }
    Variable result = pools.produce(declaration.result());
    boolean constructs = call.name().equals(MethodInfo.CONSTRUCTOR);
    Generic made = constructs ? Generic.of(Type.getObjectType(owner.name())) : declaration.result();
    if (!isSource(made)) {
      return result;
    }
    Variable whole = constructs ? call.receiver() : result;
    body.store(whole, heap.sources, constructs ? null : call.receiver());
    if (call.name().startsWith("descending")
        || (call.name().equals("reversed") && !made.erasure().equals(COMPARATOR))) {
      Variable reversed = heap.allocate(body, Allocation.Kind.SOME, COMPARATOR);
      body.store(reversed, heap.sources, call.receiver());
      body.store(whole, heap.sources, reversed);
    }
    for (int i = 0; i < call.arguments().size(); i++) {
      Generic parameter = declaration.types().get(i);
      if (isSource(parameter) || parameter instanceof Generic.ArrayOf) {
        body.store(whole, heap.sources, call.arguments().get(i));
      }
    }
    return made.erasure().equals(COMPARATOR) ? withComparatorsBehind(body, whole) : result;
  }

  /** Whether it is a type whose instances can wrap one of the program's objects, or be sorted. */
  private boolean isSource(Generic type) {
    ClassInfo known =
        type instanceof Generic.Named ? translation.hierarchy.classOf(type.erasure()) : null;
    return known != null
        && Stream.of("java/util/Collection", "java/util/Map", "java/util/Comparator")
            .anyMatch(known::isSubtypeOf);
  }

  /** Such as {@code comparator()}, or {@code reversed()} for the second time. */
  private @Nullable Variable withComparatorsBehind(Body body, @Nullable Variable made) {
    Variable all = body.newVariable();
    body.assign(all, made);
    body.assign(all, body.load(all, heap.sources));
    return body.filter(all, translation.symbols.typeOf(COMPARATOR));
  }

  private @Nullable Variable toArray(Call call) {
    Body body = call.body();
    Variable array;
    if (call.arguments().isEmpty()) {
      array = heap.allocate(body, Allocation.Kind.EXACT, call.result());
    } else if (call.descriptor().startsWith("([")) {
      array = call.arguments().get(0);
    } else {
      array = heap.read(body, call.arguments().get(0), 0);
    }
    body.store(array, heap.contents.get(0), heap.read(body, call.receiver(), 0));
    return array;
  }

  private @Nullable Variable store(Call call, int array, @Nullable Variable elements) {
    call.body().store(call.arguments().get(array), heap.contents.get(0), elements);
    return null;
  }
}
