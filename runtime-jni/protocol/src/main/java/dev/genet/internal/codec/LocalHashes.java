package dev.genet.internal.codec;

import dev.genet.internal.wire.Traits;
import dev.genet.internal.wire.Traits.Role;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Hashes that hold on one side only, because an identity hash goes into them. Those of enum
 * constants and classes are identity hashes too.
 */
final class LocalHashes {
  private final Types types;
  private final Budget budget;
  private final Snapshot.Camera camera;
  private final IdentityHashMap<Object, Boolean> known = new IdentityHashMap<>();

  LocalHashes(Graph graph, Snapshot.Camera camera) {
    types = graph.types;
    budget = graph.budget();
    this.camera = camera;
  }

  boolean isLocal(@Nullable Object key) throws Exception {
    if (key == null || key instanceof String) {
      return false;
    }
    Boolean local = key.getClass().isArray() ? Boolean.TRUE : known.get(key);
    if (local == null) {
      local = reachesIdentity(key);
      known.put(key, local);
    }
    return local;
  }

  /** What goes into an object's hash, as far as it is no primitive. */
  List<@Nullable Object> hashedPartsOf(Object object) throws Exception {
    if (object instanceof Object[] || Jdk.owns(object.getClass())) {
      return camera.partsOf(object);
    }
    FieldRoles roles = types.rolesOf(object.getClass());
    if (object instanceof Collection || object instanceof Map) {
      return Tables.contentsOf(object, budget);
    }
    return roles.traits.has(Traits.KNOWN_HASH)
        ? Arrays.asList(FieldRoles.read(roles.fields(Role.HASHED), object))
        : camera.partsOf(object);
  }

  /** Makes an object forget the other side's hash, or compute this side's. Returns if it could. */
  static boolean renew(Object object, FieldRoles roles) throws ReflectiveOperationException {
    Field[] memos = roles.fields(Role.MEMO);
    for (int i = 0; i < memos.length; i++) {
      FieldRoles.reset(memos[i], object, roles.traits.fields(Role.MEMO_UNSET)[i]);
    }
    Field[] hashes = roles.fields(Role.HASH);
    if (hashes.length == 0 || roles.traits.recipe.isEmpty()) {
      return hashes.length == 0;
    }
    Field[] ingredients = roles.fields(Role.INGREDIENT);
    @Nullable Object[] arguments = FieldRoles.read(ingredients, object);
    Executable recipe = recipeOf(roles);
    recipe.setAccessible(true);
    Object result =
        recipe instanceof Method
            ? ((Method) recipe).invoke(object, arguments)
            : ((Constructor<?>) recipe).newInstance(arguments);
    if (result instanceof Number && !roles.type.isInstance(result)) {
      hashes[0].set(object, result);
    } else if (recipe instanceof Constructor || Modifier.isStatic(recipe.getModifiers())) {
      if (!roles.type.isInstance(result) || !keeps(result, ingredients, arguments)) {
        return false;
      }
      FieldRoles.write(hashes, object, FieldRoles.read(hashes, result));
    }
    return true;
  }

  /** A constructor that changes its arguments again has hashed something else. */
  private static boolean keeps(Object twin, Field[] ingredients, @Nullable Object[] arguments)
      throws IllegalAccessException {
    for (int i = 0; i < arguments.length; i++) {
      Object kept = ingredients[i].get(twin);
      if (kept != arguments[i] && RecordCodec.isTransformed(arguments[i], kept)) {
        return false;
      }
    }
    return true;
  }

  private static Executable recipeOf(FieldRoles roles) throws NoSuchMethodException {
    String recipe = roles.traits.recipe;
    String name = recipe.substring(0, recipe.indexOf('('));
    Class<?>[] parameters =
        MethodType.fromMethodDescriptorString(
                recipe.substring(name.length()), roles.type.getClassLoader())
            .parameterArray();
    if (name.equals("<init>")) {
      return roles.type.getDeclaredConstructor(parameters);
    }
    for (Class<?> owner = roles.type; !Jdk.owns(owner); owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        if (method.getName().equals(name)
            && Arrays.equals(method.getParameterTypes(), parameters)) {
          return method;
        }
      }
    }
    throw new NoSuchMethodException(recipe);
  }

  private boolean reachesIdentity(Object key) throws Exception {
    Set<Object> met = Identities.newSet();
    Deque<Object> pending = new ArrayDeque<>();
    for (pending.add(key); !pending.isEmpty(); ) {
      Object next = pending.remove();
      Boolean local = known.get(next);
      if (local == null ? hashesByIdentity(next.getClass()) : local) {
        return true;
      } else if (local == null && !Snapshot.isAtom(next.getClass())) {
        for (Object part : hashedPartsOf(next)) {
          if (part != null && !(part instanceof String) && met.add(part)) {
            pending.add(part);
          }
        }
      }
    }
    return false;
  }

  /** An array within a key is taken to be hashed by its elements. */
  private boolean hashesByIdentity(Class<?> type) throws NoSuchMethodException {
    if (type.isArray() || Snapshot.isAtom(type)) {
      return type == Class.class || Enum.class.isAssignableFrom(type);
    }
    return types.copyingCodecOf(type) == null
        || type.getMethod("hashCode").getDeclaringClass() == Object.class
        || (!Jdk.owns(type) && types.rolesOf(type).traits.has(Traits.LOCAL_HASH));
  }
}
