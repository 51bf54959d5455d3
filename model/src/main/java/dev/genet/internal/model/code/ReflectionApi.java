package dev.genet.internal.model.code;

import static dev.genet.internal.model.code.ReflectionApi.Trait.CALLS_UNNAMED;
import static dev.genet.internal.model.code.ReflectionApi.Trait.INITIALIZES;
import static dev.genet.internal.model.code.ReflectionApi.Trait.RAW_FIELD_ACCESS;
import static dev.genet.internal.model.code.ReflectionApi.Trait.TOUCHES_UNNAMED;
import static dev.genet.internal.model.code.ReflectionApi.Trait.TRACED;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one table of the JDK's methods that find or use code and resources by name. Operands count
 * from 0, a receiver first. A traced JVM loads this class, so it needs nothing but the JDK.
 *
 * @param owner an internal name. With a last {@code *}, all that begin so.
 * @param method a name, or {@code *} for all
 * @param parameters how the descriptor begins
 * @param holder the operand that is the class or member to look in or to use, or {@link #NONE}
 * @param name the operand that says what to find, or {@link #NONE}
 */
public record ReflectionApi(
    String owner,
    String method,
    String parameters,
    Kind kind,
    int holder,
    int name,
    Set<Trait> traits) {
  public static final int NONE = -1;

  /** What a call finds or does. */
  public enum Kind {
    CLASS,
    /** Runs a class's constructor without parameters. */
    DEFAULT_INSTANCE,
    /** {@code name} is the array of its parameters' classes. */
    CONSTRUCTOR,
    CONSTRUCTORS,
    /** {@code name} is its {@code MethodType}. */
    CONSTRUCTOR_HANDLE,
    METHOD,
    /** Its {@code MethodType} follows the name. */
    METHOD_HANDLE,
    DECLARED_METHODS,
    PUBLIC_METHODS,
    BEAN_METHODS,
    FIELD,
    FIELD_HANDLE,
    /** Never a static field. */
    FIELD_UPDATER,
    DECLARED_FIELDS,
    PUBLIC_FIELDS,
    NESTED_CLASSES,
    /** {@code holder} has the interfaces. */
    DYNAMIC_PROXY,
    /** Gives a security provider what may be the name of a class. */
    PROVIDED_CLASS,
    RESOURCE_BESIDE_CLASS,
    RESOURCE,
    BUNDLE,
    /** {@code holder} is the service. */
    SERVICE,
    /** Runs a {@code Constructor} that was found before. */
    CONSTRUCTION,
    /** Runs a {@code Method} that was found before. */
    INVOCATION,
    /** Only its traits matter. */
    OTHER;

    public boolean findsConstructors() {
      return this == DEFAULT_INSTANCE
          || this == CONSTRUCTOR
          || this == CONSTRUCTORS
          || this == CONSTRUCTOR_HANDLE;
    }

    public boolean findsMethods() {
      return this == METHOD
          || this == METHOD_HANDLE
          || this == DECLARED_METHODS
          || this == PUBLIC_METHODS
          || this == BEAN_METHODS;
    }

    public boolean findsStaticFields() {
      return this == FIELD
          || this == FIELD_HANDLE
          || this == DECLARED_FIELDS
          || this == PUBLIC_FIELDS;
    }
  }

  /** What else is true of a call. */
  public enum Trait {
    /** It may run the static initializer of the class that it finds. */
    INITIALIZES,
    /** It can call methods that the code does not name. */
    CALLS_UNNAMED,
    /** It can make objects, or use fields, that the code does not name. */
    TOUCHES_UNNAMED,
    /** The JDK's own classes reach their fields by it. */
    RAW_FIELD_ACCESS,
    /** A traced run reports its calls. */
    TRACED
  }

  private static final String CLASS = "java/lang/Class";
  private static final String LOADER = "java/lang/ClassLoader";
  private static final String LOOKUP = "java/lang/invoke/MethodHandles$Lookup";
  private static final String REFLECT = "java/lang/reflect/";
  private static final String ATOMIC = "java/util/concurrent/atomic/Atomic";
  private static final String SERVICES = "java/util/ServiceLoader";
  private static final String ANY = "*";

  private static final Map<String, List<ReflectionApi>> BY_METHOD = new HashMap<>();

  static {
    add(CLASS, "forName(Ljava/lang/Module;", Kind.CLASS, NONE, 1, INITIALIZES, TRACED);
    add(CLASS, "forName", Kind.CLASS, NONE, 0, INITIALIZES, TRACED);
    add(LOADER, "loadClass", Kind.CLASS, NONE, 1);
    add(LOOKUP, "findClass", Kind.CLASS, NONE, 1);
    add(CLASS, "getClasses getDeclaredClasses", Kind.NESTED_CLASSES, 0, NONE, TRACED);

    add(CLASS, "newInstance", Kind.DEFAULT_INSTANCE, 0, NONE, TOUCHES_UNNAMED, TRACED);
    add(CLASS, "getConstructor getDeclaredConstructor", Kind.CONSTRUCTOR, 0, 1, TRACED);
    add(CLASS, "getConstructors getDeclaredConstructors", Kind.CONSTRUCTORS, 0, NONE, TRACED);
    add(LOOKUP, "findConstructor", Kind.CONSTRUCTOR_HANDLE, 1, 2, TRACED);
    add(
        REFLECT + "Constructor",
        "newInstance",
        Kind.CONSTRUCTION,
        0,
        NONE,
        TOUCHES_UNNAMED,
        TRACED);
    add(REFLECT + "Proxy", "newProxyInstance", Kind.DYNAMIC_PROXY, 1, NONE, TOUCHES_UNNAMED);
    add(REFLECT + "Proxy", "getProxyClass", Kind.DYNAMIC_PROXY, 1, NONE);

    add(CLASS, "getMethod getDeclaredMethod", Kind.METHOD, 0, 1, TRACED);
    add(LOOKUP, "findVirtual findStatic findSpecial", Kind.METHOD_HANDLE, 1, 2, TRACED);
    add(CLASS, "getDeclaredMethods", Kind.DECLARED_METHODS, 0, NONE, TRACED);
    add(CLASS, "getMethods", Kind.PUBLIC_METHODS, 0, NONE, TRACED);
    add("java/beans/Introspector", "getBeanInfo", Kind.BEAN_METHODS, 0, NONE);
    add(REFLECT + "Method", "invoke", Kind.INVOCATION, 0, NONE, CALLS_UNNAMED, TRACED);

    add(CLASS, "getField getDeclaredField", Kind.FIELD, 0, 1, TRACED);
    add(LOOKUP, "findGetter findStaticGetter findStaticVarHandle", Kind.FIELD_HANDLE, 1, 2, TRACED);
    add(LOOKUP, "findSetter findStaticSetter", Kind.FIELD_HANDLE, 1, 2, TRACED);
    add(LOOKUP, "findVarHandle", Kind.FIELD_HANDLE, 1, 2, RAW_FIELD_ACCESS, TRACED);
    add(ATOMIC + "IntegerFieldUpdater", "newUpdater", Kind.FIELD_UPDATER, 0, 1);
    add(ATOMIC + "LongFieldUpdater", "newUpdater", Kind.FIELD_UPDATER, 0, 1);
    add(ATOMIC + "ReferenceFieldUpdater", "newUpdater", Kind.FIELD_UPDATER, 0, 2);
    add(CLASS, "getDeclaredFields", Kind.DECLARED_FIELDS, 0, NONE, TRACED);
    add(CLASS, "getFields", Kind.PUBLIC_FIELDS, 0, NONE, TRACED);
    add(REFLECT + "Field", "get set", Kind.OTHER, NONE, NONE, TOUCHES_UNNAMED);
    add("jdk/internal/misc/Unsafe", "objectFieldOffset", Kind.OTHER, NONE, NONE, RAW_FIELD_ACCESS);
    add("sun/misc/Unsafe", "objectFieldOffset", Kind.OTHER, NONE, NONE, RAW_FIELD_ACCESS);

    add("java/security/Provider", "put putIfAbsent setProperty", Kind.PROVIDED_CLASS, NONE, 2);
    add("java/security/Provider$Service", "<init>", Kind.PROVIDED_CLASS, NONE, 4);

    add(CLASS, "getResource getResourceAsStream", Kind.RESOURCE_BESIDE_CLASS, 0, 1);
    add(LOADER, "getResource getResources", Kind.RESOURCE, NONE, 1, TRACED);
    add(LOADER, "getResourceAsStream resources", Kind.RESOURCE, NONE, 1);
    add(LOADER, "getSystemResource getSystemResources", Kind.RESOURCE, NONE, 0);
    add(LOADER, "getSystemResourceAsStream", Kind.RESOURCE, NONE, 0);
    add("java/lang/Module", "getResourceAsStream", Kind.RESOURCE, NONE, 1, TRACED);
    add("java/util/ResourceBundle", "getBundle", Kind.BUNDLE, NONE, 0);
    add(SERVICES, "load(Ljava/lang/ModuleLayer;", Kind.SERVICE, 1, NONE);
    add(SERVICES, "load loadInstalled", Kind.SERVICE, 0, NONE);

    addClasses(
        CALLS_UNNAMED,
        "java/lang/invoke/MethodHandle",
        "java/lang/invoke/MethodHandleProxies",
        "java/beans/XML*",
        "java/beans/Statement*",
        "java/beans/Expression*",
        "java/beans/EventHandler*",
        "java/rmi/*",
        "javax/script/*",
        "javax/management/MBeanServer*");
    addClasses(
        TOUCHES_UNNAMED,
        "java/io/ObjectInput",
        "java/io/ObjectInputStream",
        "java/io/ObjectOutput",
        "java/io/ObjectOutputStream",
        "java/lang/invoke/VarHandle",
        "sun/misc/Unsafe",
        SERVICES,
        ATOMIC + "ReferenceFieldUpdater",
        "javax/crypto/SealedObject",
        "java/security/SignedObject");
  }

  /** The row for a method of exactly this class, if it has one of its own. */
  public static @Nullable ReflectionApi of(String owner, String method, String descriptor) {
    for (ReflectionApi api : named(method)) {
      if (api.owner.equals(owner) && descriptor.startsWith(api.parameters)) {
        return api;
      }
    }
    return null;
  }

  /** The rows for the methods of this name in any class. Of several that fit, the first holds. */
  public static List<ReflectionApi> named(String method) {
    return BY_METHOD.getOrDefault(method, List.of());
  }

  /** Whether a method of exactly this class has a trait, by its own row or by its class's. */
  public static boolean has(Trait trait, String owner, String method) {
    return anyHas(named(method), trait, owner) || anyHas(named(ANY), trait, owner);
  }

  static List<ReflectionApi> all() {
    return BY_METHOD.values().stream().flatMap(List::stream).toList();
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  private static boolean anyHas(List<ReflectionApi> rows, Trait trait, String owner) {
    for (ReflectionApi api : rows) {
      boolean covers =
          api.owner.endsWith(ANY)
              ? owner.regionMatches(0, api.owner, 0, api.owner.length() - 1)
              : owner.equals(api.owner);
      if (covers && api.has(trait)) {
        return true;
      }
    }
    return false;
  }

  /** {@code methods} are separated by spaces, and each may go on with the start of a descriptor. */
  private static void add(
      String owner, String methods, Kind kind, int holder, int name, Trait... traits) {
    for (String written : methods.split(" ", -1)) {
      int end = (written + '(').indexOf('(');
      String method = written.substring(0, end);
      List<ReflectionApi> rows = new ArrayList<>(named(method));
      rows.add(
          new ReflectionApi(
              owner, method, written.substring(end), kind, holder, name, Set.of(traits)));
      BY_METHOD.put(method, List.copyOf(rows));
    }
  }

  private static void addClasses(Trait trait, String... owners) {
    for (String owner : owners) {
      add(owner, ANY, Kind.OTHER, NONE, NONE, trait);
    }
  }
}
