package dev.genet.internal.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.base.Watch;
import dev.genet.internal.codec.Jdk;
import dev.genet.internal.wire.ShreddedKeys;
import org.jspecify.annotations.Nullable;

/** Names the rule for what the JDK's own code looks for in vain. */
final class JdkMisses implements Watch.Listener {
  private JdkMisses() {}

  static void listen() {
    // Reading the index runs code that reports here, so that comes first.
    Shredded.checkClass("");
    boolean unused = Jdk.owns(Object.class);
    Watch.report(new JdkMisses());
  }

  @Override
  public void onTrap(String included) {
    Misses.record(Shredded.include(ruleFor(included)));
  }

  @Override
  public void onClass(String name) {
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
    } else if (Jdk.owns(owner)) {
      boolean unused = Reflection.checkDeclaredMethod(owner, name, parameters);
    }
  }

  @Override
  public void onMethods(Class<?> owner) {
    if (Jdk.owns(owner)) {
      Reflection.checkBean(owner);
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

  /**
   * The JDK would turn to the root locale or the next provider, and remember that for later calls.
   */
  private static void refuseIfNamed(long key, String part) {
    if (Shredded.has(key) && !ruleFor(part).equals(part)) {
      throw Watch.trap(part);
    }
  }

  /** Such as {@code locale:de} for a class that holds German texts. */
  private static String ruleFor(String part) {
    int line = Named.LINES.indexOf('\n' + part + ' ');
    return line < 0
        ? part
        : Named.LINES.substring(line + part.length() + 2, Named.LINES.indexOf('\n', line + 1));
  }

  /** Read at the first miss. */
  private static final class Named {
    static final String LINES = '\n' + new String(Contents.read(ShreddedKeys.NAMED), UTF_8);
  }
}
