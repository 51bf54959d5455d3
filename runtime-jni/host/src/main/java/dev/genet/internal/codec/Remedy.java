package dev.genet.internal.codec;

import dev.genet.internal.wire.ThreadSafety;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** On the host: the path of an object that a copy cannot stand for, and what to do about it. */
public final class Remedy {
  /** What the roots of a request are called. */
  public interface Roots {
    /** The method or field, as a rule names it. */
    String member(int root);

    String name(int root);

    Class<?> declaredType(int root);
  }

  public final String path;

  /** One or two sentences, without the last full stop. */
  public final String advice;

  /** An object on the way from a root. */
  private static final class Place {
    final String path;
    final Object object;
    final Class<?> declared;

    Place(String path, Object object, Class<?> declared) {
      this.path = path;
      this.object = object;
      this.declared = declared;
    }
  }

  /** For a shared static field itself. */
  public Remedy(String field) {
    path = field;
    advice =
        "No stub can stand in for a field, so no rule mends this. Change the source: move the field"
            + " into an entry class and use it through methods, or pass an object that holds it and"
            + " name its class in a <Callback>, which lets the host choose the values that its"
            + " methods return";
  }

  Remedy(Graph request, int node, Roots roots) {
    int[] holders = request.firstHolders();
    List<Integer> nodes = new ArrayList<>();
    for (int next = node; next != Graph.CALLER; next = holders[next]) {
      nodes.add(next);
    }
    Collections.reverse(nodes);
    int root = request.indexIn(Graph.CALLER, nodes.get(0));
    List<Place> places = new ArrayList<>();
    places.add(
        new Place(roots.name(root), objectAt(request, nodes.get(0)), roots.declaredType(root)));
    for (int i = 1; i < nodes.size(); i++) {
      places.add(below(places.get(i - 1), request, nodes.get(i - 1), nodes.get(i), i));
    }
    path = places.get(places.size() - 1).path;
    advice = adviceFor(roots.member(root).replace("<", "&lt;"), places);
  }

  private static Place below(Place above, Graph request, int holder, int held, int depth) {
    int index = request.indexIn(holder, held);
    Object object = objectAt(request, held);
    Field field = fieldAt(request, holder, index);
    SecretPath step = new SecretPath(request.types);
    if (field == null) {
      step.prepend(above.object, index, object);
    }
    String start =
        depth > ProfileRefusal.MOST_STEPS ? above.path.split("[.\\[]", 2)[0] + ".**" : above.path;
    return field == null
        ? new Place(step.from(start), object, Object.class)
        : new Place(start + "." + field.getName(), object, field.getType());
  }

  /** Goes by the node, since the host may have changed the field. */
  private static @Nullable Field fieldAt(Graph request, int holder, int index) {
    Codec codec = request.codec(holder);
    if (codec instanceof ObjectCodec) {
      Field[] fields = request.types.rolesOf(codec.type).fields;
      int last = request.edgeCount(holder) - 1;
      for (int i = fields.length - 1; i >= 0; i--) {
        if (!fields[i].getType().isPrimitive() && last-- == index) {
          return fields[i];
        }
      }
    }
    return null;
  }

  /**
   * The outermost object that locks its parts must stay with them. Otherwise the nearest will do.
   */
  private static String adviceFor(String member, List<Place> places) {
    int start = 0;
    while (start < places.size() - 1
        && !ThreadSafety.of(places.get(start).object.getClass()).usesMonitor()) {
      start++;
    }
    for (int i = start; i >= 0; i--) {
      Place place = places.get(i);
      Class<?> type = typeOf(place);
      if (obstacleIn(type) == null) {
        return "To keep the object on the host, add "
            + rule(member, place.path, type.getName())
            + " to genet.xml, which lets the host choose the values that its methods return"
            + caveatOf(type);
      }
    }
    Place last = places.get(places.size() - 1);
    return "No stub can stand in for "
        + obstacleIn(typeOf(last))
        + ", so change the source: reach it through the methods of an interface, and add "
        + rule(member, last.path, "that interface")
        + " to genet.xml, which lets the host choose the values that those methods return";
  }

  private static String rule(String member, String path, String type) {
    return "<Callback member=\"" + member + "\" path=\"" + path + "\">" + type + "</Callback>";
  }

  private static Class<?> typeOf(Place place) {
    Class<?> actual = place.object.getClass();
    if (place.declared != Object.class && obstacleIn(place.declared) == null) {
      return place.declared;
    } else if (Jdk.owns(actual)
        && (place.object instanceof Collection || place.object instanceof Map)) {
      // A stub also gets the type that its place declares, and streams only through an interface.
      return place.object instanceof Map ? Map.class : Collection.class;
    } else if (!Jdk.owns(actual) || Modifier.isPublic(actual.getModifiers())) {
      return actual;
    }
    int number = JdkCodecs.numberOf(actual);
    return number < 0 ? actual : JdkCodecs.numbered(number).type;
  }

  private static @Nullable String obstacleIn(Class<?> type) {
    if (type.isArray()) {
      return "an array";
    } else if (type.isInterface()) {
      return null;
    } else if (Modifier.isFinal(type.getModifiers())) {
      return "the final class " + type.getName();
    } else if (Buffer.class.isAssignableFrom(type)
        || type.getName().startsWith("java.util.concurrent.atomic.Atomic")) {
      return "the final methods of " + type.getName();
    }
    return Jdk.owns(type) || !methodsOf(type).isEmpty()
        ? null
        : "the fields of " + type.getName() + ", which are used directly";
  }

  /** Only the build knows which of these members the enclave uses. */
  private static String caveatOf(Class<?> type) {
    for (Class<?> owner = type; owner != null && !Jdk.owns(owner); owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (isOpen(field.getModifiers()) && !field.isSynthetic()) {
          return ". No stub can stand in for a field such as "
              + field.getName()
              + ", so where the enclave uses one directly, change the source to call a method";
        }
      }
    }
    for (Method method : methodsOf(type)) {
      if (Modifier.isFinal(method.getModifiers())) {
        return ". No stub can stand in for a final method such as "
            + method.getName()
            + ", so where the enclave calls one, change the source and remove that final";
      }
    }
    return "";
  }

  /** The application's instance methods that other classes can call. */
  private static List<Method> methodsOf(Class<?> type) {
    List<Method> methods = new ArrayList<>();
    for (Class<?> owner = type; owner != null && !Jdk.owns(owner); owner = owner.getSuperclass()) {
      try {
        for (Method method : owner.getDeclaredMethods()) {
          if (isOpen(method.getModifiers())) {
            methods.add(method);
          }
        }
      } catch (LinkageError namesAnAbsentClass) {
        // The advice is then the one for fields.
      }
    }
    return methods;
  }

  private static boolean isOpen(int modifiers) {
    return (modifiers & (Modifier.PRIVATE | Modifier.STATIC)) == 0;
  }

  private static Object objectAt(Graph request, int node) {
    return Objects.requireNonNull(request.objects[node]);
  }

  /** For an object that both sides changed. */
  public String ofBothChanging() {
    return "the call changed "
        + path
        + ", and the host changed it too while the call ran, so none of the call's changes were"
        + " applied. "
        + advice
        + " [GEN663]";
  }

  /** For one that the host changed while the callee changed another. */
  public String ofSkew() {
    return "the host changed "
        + path
        + " while the call ran, and the call's own changes may depend on it, so none of them were"
        + " applied. "
        + advice
        + " [GEN667]";
  }
}
