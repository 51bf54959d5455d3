package dev.genet.internal.codec;

import dev.genet.internal.wire.Constant;
import dev.genet.internal.wire.Secrecy;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** This side's values of the {@link Boundary#constants}, each read when it is first needed. */
final class Constants {
  /** Stands for a field that this side lacks, or that is secret. */
  private static final Object ABSENT = new Object();

  private final List<Constant> all;
  private final @Nullable ClassLoader loader;
  private final @Nullable ClassCodecs side;
  private final AtomicReferenceArray<@Nullable Object> values;
  private final AtomicReferenceArray<@Nullable Class<?>> holders;

  Constants(List<Constant> all, @Nullable ClassLoader loader, @Nullable ClassCodecs side) {
    this.side = side;
    this.all = all;
    this.loader = loader;
    values = new AtomicReferenceArray<>(all.size());
    holders = new AtomicReferenceArray<>(all.size());
  }

  /** The numbers of those whose values may be of this class. */
  int[] candidatesFor(Class<?> type) {
    if (all.isEmpty() || Snapshot.isAtom(type)) {
      return Ints.NONE;
    }
    Set<String> names = new HashSet<>();
    addSupertypes(type, names);
    Ints numbers = new Ints();
    for (int number = 0; number < all.size(); number++) {
      if (names.contains(all.get(number).type)) {
        numbers.add(number);
      }
    }
    return Arrays.copyOf(numbers.values, numbers.size());
  }

  /**
   * For the sender: adds the numbers of the constants that an object is, which may be several. A
   * class that is not initialized has no constants yet, and must not be initialized before the
   * program does it.
   *
   * @param unready those found to be in such a class, which are not asked again
   */
  void find(Object value, int[] candidates, BitSet unready, Ints found)
      throws ReflectiveOperationException {
    for (int number : candidates) {
      Object own = values.get(number);
      if (own == null && !unready.get(number)) {
        if (isReady(number, value)) {
          own = valueOf(number);
        } else {
          unready.set(number);
        }
      }
      if (own == value) {
        found.add(number);
      }
    }
  }

  /** For the receiver. The sender has initialized the class, as the plain program would have. */
  @Nullable Object own(int number) throws IllegalAccessException {
    Object own = values.get(number);
    own = own == null ? valueOf(number) : own;
    return own == ABSENT ? null : own;
  }

  private boolean isReady(int number, Object value) {
    Class<?> holder = holderOf(number);
    return holder == Void.class
        || Jdk.owns(holder)
        || (!holder.isInterface() && holder.isInstance(value))
        || Objects.requireNonNull(side).isInitialized(holder);
  }

  /** {@code Void} for one that this side lacks. */
  private Class<?> holderOf(int number) {
    Class<?> holder = holders.get(number);
    if (holder == null) {
      try {
        holder = Class.forName(all.get(number).holder, false, loader);
      } catch (ClassNotFoundException | LinkageError leftOffTheClassPath) {
        holder = Void.class;
      }
      holders.set(number, holder);
    }
    return holder;
  }

  /** Null while its class is being initialized. */
  private @Nullable Object valueOf(int number) throws IllegalAccessException {
    Object value = ABSENT;
    try {
      Class<?> holder = holderOf(number);
      if (holder != Void.class) {
        Field field = holder.getDeclaredField(all.get(number).name);
        if (!Jdk.owns(holder)) {
          field.setAccessible(true);
        }
        Object read = field.get(null);
        value = Secrecy.labelOf(read) == 0 ? read : ABSENT;
      }
    } catch (NoSuchFieldException | LinkageError notOnThisSide) {
      // The object then crosses as a copy.
    }
    values.set(number, value);
    return value;
  }

  private static void addSupertypes(@Nullable Class<?> type, Set<String> names) {
    if (type != null && names.add(type.getTypeName())) {
      addSupertypes(type.getSuperclass(), names);
      for (Class<?> parent : type.getInterfaces()) {
        addSupertypes(parent, names);
      }
    }
  }
}
