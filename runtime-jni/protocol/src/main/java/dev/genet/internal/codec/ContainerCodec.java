package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A mutable collection or map: made empty as its {@link Setup} says, and then filled. */
abstract class ContainerCodec extends Codec {
  @KeptWhen(KeptWhen.Need.CONTAINER_ENTERS)
  interface Factory {
    Object make(@Nullable Object[] arguments) throws Exception;
  }

  final Setup setup;
  private final Factory factory;
  private final Predicate<Class<?>> accepted;

  ContainerCodec(Class<?> type, Setup setup, Factory factory, Predicate<Class<?>> accepted) {
    super(type);
    this.setup = setup;
    this.factory = factory;
    this.accepted = accepted;
  }

  /** For exactly this public class. */
  static Codec of(Class<?> type, Setup setup) {
    return of(type, setup, constructorOf(type, type, setup), type::equals);
  }

  static Codec of(Class<?> type, Setup setup, Factory factory, Predicate<Class<?>> accepted) {
    return Map.class.isAssignableFrom(type)
        ? new MapCodec(type, setup, factory, accepted)
        : new CollectionCodec(type, setup, factory, accepted);
  }

  private static Factory constructorOf(Class<?> subclass, Class<?> jdkClass, Setup setup) {
    AtomicReference<@Nullable Constructor<?>> found = new AtomicReference<>();
    return arguments -> {
      Constructor<?> constructor = found.get();
      if (constructor == null) {
        constructor = Jdk.constructing(subclass, jdkClass.getConstructor(setup.parameters));
        found.set(constructor);
      }
      return constructor.newInstance(arguments);
    };
  }

  @Override
  @Nullable Codec forSubclass(Class<?> subclass) {
    return type.isInterface() || Modifier.isAbstract(type.getModifiers())
        ? null
        : of(type, setup, constructorOf(subclass, type, setup), subclass::equals);
  }

  @Override
  boolean handles(Class<?> candidate) {
    return accepted.test(candidate);
  }

  @Override
  Layout layout() {
    return setup.references() == 0 ? super.layout() : super.layout().after(Layout.Part.COMPARATOR);
  }

  @Override
  int needs(int references) {
    return Math.min(references, setup.references());
  }

  @Override
  Object create(Node in) throws Exception {
    @Nullable Object[] arguments = setup.read(in);
    if (ArrayBlockingQueue.class.isAssignableFrom(type)
        && !in.budget().tryReserve((Integer) Objects.requireNonNull(arguments[0]))) {
      throw new Refusal(
          "an ArrayBlockingQueue is far larger than what it holds. Pass a LinkedBlockingQueue [GEN624]");
    }
    return factory.make(arguments);
  }

  @Override
  boolean isMutable() {
    return true;
  }

  Budget.Placement placement() {
    if (setup == Setup.SORTED
        || setup == Setup.PRIORITY
        || setup == Setup.ENUM_KEYS
        || type == IdentityHashMap.class) {
      return Budget.Placement.UNHASHED;
    } else if (type == Hashtable.class) {
      return Budget.Placement.CHAINS_BY_REMAINDER;
    } else if (type == WeakHashMap.class) {
      return Budget.Placement.WEAK_CHAINS;
    }
    return type == CopyOnWriteArraySet.class
        ? Budget.Placement.ONE_LIST
        : Budget.Placement.TREE_BUCKETS;
  }

  /** Whether a callee can change the order of elements without changing which they are. */
  static boolean keepsGivenOrder(Object container) {
    return container instanceof LinkedHashMap
        || container instanceof LinkedHashSet
        || container.getClass().getName().endsWith("$SequencedSetFromMap")
        || (container instanceof Queue && !(container instanceof PriorityBlockingQueue));
  }

  /** Whether a key is there but is not found, and was not just removed by another thread. */
  static boolean hasMisplaced(Collection<@Nullable Object> keys) {
    for (Object key : keys.toArray()) {
      if (!keys.contains(key)) {
        for (Object present : keys.toArray()) {
          if (present == key) {
            return true;
          }
        }
      }
    }
    return false;
  }

  static boolean areSame(Iterable<?> some, Iterable<?> others) {
    Iterator<?> other = others.iterator();
    for (Object one : some) {
      if (!other.hasNext() || one != other.next()) {
        return false;
      }
    }
    return !other.hasNext();
  }
}
