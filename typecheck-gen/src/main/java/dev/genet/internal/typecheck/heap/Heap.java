package dev.genet.internal.typecheck.heap;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;

/** The pointers of one analysis, the flows between them, and the accesses through them. */
public final class Heap {
  private static final Pattern IMMUTABLE =
      Pattern.compile(
          "java/lang/(String|Boolean|Byte|Character|Short|Integer|Long|Float|Double|Void|Class)"
              + "|java/math/Big(Integer|Decimal)|java/time/(?!Clock|InstantSource)[A-Z]\\w*"
              + "|java/util/(UUID|Locale|Currency|regex/Pattern|concurrent/TimeUnit)"
              + "|java/net/URI|java/nio/charset/Charset");
  private static final Map<String, Boolean> KNOWN = new ConcurrentHashMap<>();

  private final Queue<Pointer> changed = new ArrayDeque<>();
  private final List<Access> accesses = new ArrayList<>();
  private final Pointer escaped = pointer();
  private long steps;

  Heap() {
    escaped.forEach(
        object -> {
          object.escaped = true;
          object.fields.values().forEach(this::escape);
        });
  }

  /** Whether it is a primitive, or a class of the JDK whose instances never change. */
  public static boolean isValue(Type type) {
    if (type.getSort() != Type.OBJECT) {
      return type.getSort() != Type.ARRAY;
    }
    String name = type.getInternalName();
    return name.startsWith("java/")
        && KNOWN.computeIfAbsent(name, key -> IMMUTABLE.matcher(key).matches());
  }

  public Pointer pointer() {
    return new Pointer(changed);
  }

  public Pointer field(HeapObject object, Object key) {
    Pointer field = object.fields.get(key);
    if (field == null) {
      field = pointer();
      object.fields.put(key, field);
      object.fill(key, field);
      if (object.escaped) {
        escape(field);
      }
    }
    return field;
  }

  public Pointer load(Pointer holders, Object key) {
    Pointer values = pointer();
    holders.forEach(holder -> field(holder, key).flowTo(values));
    return values;
  }

  public void store(Pointer holders, Object key, Pointer values) {
    holders.forEach(holder -> values.flowTo(holder.isOpaque() ? escaped : field(holder, key)));
  }

  /** Code that is not analysed gets these objects, and all that they refer to. */
  public void escape(Pointer objects) {
    objects.flowTo(escaped);
  }

  public Pointer escaped() {
    return escaped;
  }

  public void record(Access access) {
    accesses.add(access);
  }

  public List<Access> accesses() {
    return Collections.unmodifiableList(accesses);
  }

  /** Runs all flows to their fixed point. False if the analysis has now taken too many steps. */
  boolean propagate(long mostSteps) {
    while (!changed.isEmpty() && steps <= mostSteps) {
      steps += changed.remove().propagate();
    }
    return changed.isEmpty();
  }

  /** These objects and all that they refer to, the nearest first. */
  public static Set<HeapObject> reachableFrom(Collection<HeapObject> roots) {
    Set<HeapObject> found = new LinkedHashSet<>(roots);
    for (Queue<HeapObject> pending = new ArrayDeque<>(found); !pending.isEmpty(); ) {
      for (Pointer field : pending.remove().fields.values()) {
        field.objects().stream().filter(found::add).forEach(pending::add);
      }
    }
    return found;
  }
}
