package dev.genet.internal.enclave;

import dev.genet.internal.wire.ShreddedKeys;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the JDK's reflective lookups in the enclave's code. Each method has the name and
 * the stack effect of the one it replaces, and first throws if shredding changed the answer.
 */
public final class Reflection {
  private static final String CONSTRUCTOR = "<init>";
  private static final String NESTED = "$*";

  private Reflection() {}

  public static Field getField(Class<?> type, String name) throws NoSuchFieldException {
    checkField(type, name);
    return type.getField(name);
  }

  public static Field getDeclaredField(Class<?> type, String name) throws NoSuchFieldException {
    checkDeclaredField(type, name);
    return type.getDeclaredField(name);
  }

  public static Field[] getFields(Class<?> type) {
    checkInherited(type, ShreddedKeys.Listing.FIELDS, "");
    return type.getFields();
  }

  public static Field[] getDeclaredFields(Class<?> type) {
    checkListing(type, ShreddedKeys.Listing.FIELDS, false);
    return type.getDeclaredFields();
  }

  public static Method getMethod(Class<?> type, String name, Class<?> @Nullable [] parameters)
      throws NoSuchMethodException {
    checkMethod(type, name, parameters);
    return type.getMethod(name, parameters);
  }

  public static Method getDeclaredMethod(
      Class<?> type, String name, Class<?> @Nullable [] parameters) throws NoSuchMethodException {
    checkDeclaredMethod(type, name, parameters);
    return type.getDeclaredMethod(name, parameters);
  }

  public static Method[] getMethods(Class<?> type) {
    checkBean(type);
    return type.getMethods();
  }

  public static Method[] getDeclaredMethods(Class<?> type) {
    checkListing(type, ShreddedKeys.Listing.METHODS, false);
    return type.getDeclaredMethods();
  }

  public static Constructor<?> getConstructor(Class<?> type, Class<?> @Nullable [] parameters)
      throws NoSuchMethodException {
    checkConstructor(type, parameters);
    return type.getConstructor(parameters);
  }

  public static Constructor<?> getDeclaredConstructor(
      Class<?> type, Class<?> @Nullable [] parameters) throws NoSuchMethodException {
    checkConstructor(type, parameters);
    return type.getDeclaredConstructor(parameters);
  }

  public static Constructor<?>[] getConstructors(Class<?> type) {
    checkListing(type, ShreddedKeys.Listing.CONSTRUCTORS, true);
    return type.getConstructors();
  }

  public static Constructor<?>[] getDeclaredConstructors(Class<?> type) {
    checkListing(type, ShreddedKeys.Listing.CONSTRUCTORS, false);
    return type.getDeclaredConstructors();
  }

  public static Class<?>[] getClasses(Class<?> type) {
    checkInherited(type, ShreddedKeys.Listing.CLASSES, NESTED);
    return type.getClasses();
  }

  public static Class<?>[] getDeclaredClasses(Class<?> type) {
    Shredded.check(
        ShreddedKeys.ofListing(type.getName(), ShreddedKeys.Listing.CLASSES, false),
        type.getName() + NESTED);
    return type.getDeclaredClasses();
  }

  public static Class<?>[] getNestMembers(Class<?> type) throws ReflectiveOperationException {
    // This class is compiled for Java 8, which has no nests.
    Class<?>[] members = (Class<?>[]) Class.class.getMethod("getNestMembers").invoke(type);
    Shredded.check(
        ShreddedKeys.ofListing(members[0].getName(), ShreddedKeys.Listing.NEST, false),
        members[0].getName() + NESTED);
    return members;
  }

  // The JDK's methods behind the checks below look at their caller, so those calls stay in place.

  public static void checkNewInstance(Class<?> type) {
    checkConstructor(type, null);
  }

  public static void checkInstances(Constructor<?> constructor) {
    String name = constructor.getDeclaringClass().getName();
    Shredded.check(ShreddedKeys.ofInstances(name), name);
  }

  public static void checkBean(Class<?> type) {
    checkInherited(type, ShreddedKeys.Listing.METHODS, "");
  }

  public static void checkField(Class<?> type, String name) {
    for (Class<?> owner : withSupertypes(type)) {
      checkDeclaredField(owner, name);
    }
  }

  public static void checkHandle(Class<?> type, String name, MethodType signature) {
    checkMethod(type, name, signature.parameterArray());
  }

  public static void checkConstructorHandle(Class<?> type, MethodType signature) {
    checkConstructor(type, signature.parameterArray());
  }

  static void checkLinkage(Class<?> type, String name, Class<?>[] parameters) {
    if (name.equals(CONSTRUCTOR)) {
      checkConstructor(type, parameters);
    } else {
      checkMethod(type, name, parameters);
    }
  }

  static void checkConstructor(Class<?> type, Class<?> @Nullable [] parameters) {
    if (!Shredded.check(ShreddedKeys.ofInstances(type.getName()), type.getName())) {
      Shredded.check(
          ShreddedKeys.ofMethod(type.getName(), CONSTRUCTOR, descriptorOf(parameters)),
          type.getName());
    }
  }

  private static void checkMethod(Class<?> type, String name, Class<?> @Nullable [] parameters) {
    for (Class<?> owner : withSupertypes(type)) {
      if (checkDeclaredMethod(owner, name, parameters) || declares(owner, name, parameters)) {
        return;
      }
    }
  }

  private static boolean declares(Class<?> type, String name, Class<?> @Nullable [] parameters) {
    try {
      return type.getDeclaredMethod(name, parameters) != null;
    } catch (NoSuchMethodException absent) {
      return false;
    }
  }

  static boolean checkDeclaredMethod(Class<?> type, String name, Class<?> @Nullable [] parameters) {
    return Shredded.check(
        ShreddedKeys.ofMethod(type.getName(), name, descriptorOf(parameters)),
        type.getName() + '#' + name);
  }

  static void checkDeclaredField(Class<?> type, String name) {
    Shredded.check(ShreddedKeys.ofField(type.getName(), name), type.getName() + '#' + name);
  }

  private static void checkListing(
      Class<?> type, ShreddedKeys.Listing listing, boolean onlyPublic) {
    Shredded.check(ShreddedKeys.ofListing(type.getName(), listing, onlyPublic), type.getName());
  }

  /** Names all supertypes at once, since each further miss would take another build. */
  private static void checkInherited(Class<?> type, ShreddedKeys.Listing listing, String suffix) {
    List<String> rules = new ArrayList<>();
    for (Class<?> owner : withSupertypes(type)) {
      if (Shredded.has(ShreddedKeys.ofListing(owner.getName(), listing, true))) {
        rules.add(Shredded.include(owner.getName() + suffix));
      }
    }
    if (!rules.isEmpty()) {
      Misses.record(rules);
    }
  }

  private static String descriptorOf(Class<?> @Nullable [] parameters) {
    if (parameters == null
        || Arrays.asList(parameters).contains(null)
        || Arrays.asList(parameters).contains(void.class)) {
      return "()";
    }
    String descriptor = MethodType.methodType(void.class, parameters).toMethodDescriptorString();
    return descriptor.substring(0, descriptor.length() - 1);
  }

  /** Superclasses first, as the JVM searches. */
  static List<Class<?>> withSupertypes(Class<?> type) {
    List<Class<?>> all = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      all.add(owner);
    }
    for (int i = 0; i < all.size(); i++) {
      for (Class<?> parent : all.get(i).getInterfaces()) {
        if (!all.contains(parent)) {
          all.add(parent);
        }
      }
    }
    return all;
  }
}
