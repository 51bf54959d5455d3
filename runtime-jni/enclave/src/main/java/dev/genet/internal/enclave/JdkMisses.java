package dev.genet.internal.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.base.Watch;
import dev.genet.internal.codec.Jdk;
import dev.genet.internal.wire.ShreddedKeys;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names the rule for what the JDK's own code looks for in vain. */
final class JdkMisses implements Watch.Listener {
  private static final String RECEIVER = "Receiver class ";

  /** Read at the first miss, and not by a static initializer, which could fail for good. */
  private static volatile @Nullable String namedRules;

  private JdkMisses() {}

  static void listen() {
    // Reading the index runs code that reports here, so that comes first.
    Shredded.checkClass("");
    boolean unused = Jdk.owns(Object.class);
    Watch.report(new JdkMisses());
    JniMisses.listen();
  }

  @Override
  public Error onTrap(String included) {
    return Misses.trap(Shredded.include(ruleFor(included)));
  }

  @Override
  public void onClass(String name) {
    RefusedUses.refuseAgain(name);
    refuseIfNamed(ShreddedKeys.ofClass(name), name);
    Shredded.checkClass(name);
  }

  @Override
  public void onResource(String path) {
    refuseIfNamed(ShreddedKeys.ofResource(path), path);
    Shredded.checkResource(path);
  }

  @Override
  public void onService(String name) {
    Shredded.check(ShreddedKeys.ofService(name), name);
  }

  // The application's lookups have guards of their own. In its classes, the JDK may look in vain.

  @Override
  public void onMethod(Class<?> owner, String name, Class<?> @Nullable [] parameters) {
    if (Jdk.owns(owner) && name.equals("<init>")) {
      Reflection.checkConstructor(owner, parameters);
    } else if (Jdk.owns(owner) && seeksInherited()) {
      Reflection.checkLinkage(owner, name, parameters == null ? new Class<?>[0] : parameters);
    } else if (Jdk.owns(owner)) {
      boolean unused = Reflection.checkDeclaredMethod(owner, name, parameters);
    }
  }

  @Override
  public void onMethods(Class<?> owner) {
    if (Jdk.owns(owner) && !isMakingProxy()) {
      Reflection.checkBean(owner);
    }
  }

  @Override
  public void onLinkage(String message) {
    // Method handles look there for ready-made code, and make what they do not find.
    if (message.contains(" java.lang.invoke.")
        && (message.contains("$Holder.") || message.contains(".VarHandleGuards."))) {
      return;
    }
    // The JVM quotes 'result owner.name(one, other)', or says which receiver lacks 'result
    // name(one)'.
    int open = message.indexOf('(');
    int close = message.indexOf(")'");
    int start = message.lastIndexOf(' ', open) + 1;
    int dot = message.lastIndexOf('.', open);
    boolean ofReceiver = message.startsWith(RECEIVER);
    if (open < 0 || close < open || !(ofReceiver || (message.startsWith("'") && dot > start))) {
      return;
    }
    String owner =
        ofReceiver
            ? message.substring(RECEIVER.length(), message.indexOf(' ', RECEIVER.length()))
            : message.substring(start, dot);
    try {
      List<Class<?>> parameters = new ArrayList<>();
      for (String name : message.substring(open + 1, close).split(",", -1)) {
        if (!name.isEmpty()) {
          parameters.add(classNamed(name.trim()));
        }
      }
      Reflection.checkLinkage(
          classNamed(owner),
          message.substring(Math.max(start, dot + 1), open),
          parameters.toArray(new Class<?>[0]));
    } catch (ClassNotFoundException e) {
      // It is another loader's, or that class is the miss.
    }
  }

  @Override
  public void onField(Class<?> owner, String name) {
    if (Jdk.owns(owner)) {
      Reflection.checkDeclaredField(owner, name);
    }
  }

  @Override
  public void onInstances(Class<?> type) {
    if (Jdk.owns(type)) {
      Shredded.check(ShreddedKeys.ofInstances(type.getName()), type.getName());
    }
  }

  /** Even for a codec: the JDK would turn to the root locale or the next provider. */
  private static void refuseIfNamed(long key, String part) {
    if (Shredded.has(key) && !ruleFor(part).equals(part)) {
      throw Watch.trap(part);
    }
  }

  /** Such as {@code locale:de} for a class that holds German texts. */
  private static String ruleFor(String part) {
    String lines = namedRules;
    if (lines == null) {
      lines = '\n' + new String(Contents.read(ShreddedKeys.NAMED), UTF_8);
      namedRules = lines;
    }
    int line = lines.indexOf('\n' + part + ' ');
    return line < 0
        ? part
        : lines.substring(line + part.length() + 2, lines.indexOf('\n', line + 1));
  }

  /**
   * Whether the lookup that has just failed is {@code getMethod}, and not {@code
   * getDeclaredMethod}.
   */
  private static boolean seeksInherited() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getClassName().equals("java.lang.Class")
          && frame.getMethodName().startsWith("get")) {
        return frame.getMethodName().equals("getMethod");
      }
    }
    return false;
  }

  /** A proxy needs only the methods that something calls. */
  private static boolean isMakingProxy() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String name = frame.getClassName();
      if (name.equals("java.lang.reflect.Proxy")
          || name.equals("java.lang.invoke.MethodHandleProxies")) {
        return true;
      }
    }
    return false;
  }

  /** Takes a name as source code writes it. */
  private static Class<?> classNamed(String name) throws ClassNotFoundException {
    if (name.endsWith("[]")) {
      return Array.newInstance(classNamed(name.substring(0, name.length() - 2)), 0).getClass();
    }
    for (Class<?> primitive :
        Arrays.asList(
            boolean.class,
            byte.class,
            char.class,
            short.class,
            int.class,
            long.class,
            float.class,
            double.class)) {
      if (primitive.getName().equals(name)) {
        return primitive;
      }
    }
    return Class.forName(name, false, ClassLoader.getSystemClassLoader());
  }
}
