package dev.genet.internal.typecheck;

import dev.genet.internal.codec.JdkCodecs;
import dev.genet.internal.codec.JdkValue;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/**
 * Says whether the codec can carry the JDK's part of an application's object. It reads the class
 * files of the enclave's JDK, since the JVM that builds may be another.
 */
public final class JdkSuperclasses {
  /** Their fields are only counters, caches and locks, which a fresh object may start anew. */
  private static final Set<String> WITHOUT_LASTING_STATE =
      Set.of("java/util/AbstractList", "java/util/AbstractMap", "java/io/Reader", "java/io/Writer");

  private JdkSuperclasses() {}

  static boolean canBeExtended(ClassInfo type) {
    if (type.name().startsWith("dev/genet/")) {
      return true;
    }
    return type.isThrowable() ? hasRecipe(type) : isStateless(type) || hasCodecForSubclasses(type);
  }

  /** Whether a public constructor rebuilds all of a JDK exception's state. */
  public static boolean hasRecipe(ClassInfo exception) {
    return exception.lineage().stream()
        .takeWhile(owner -> JdkCodecs.gettersOf(owner.toString()).isEmpty())
        .flatMap(owner -> owner.fields().stream())
        .allMatch(field -> field.has(Opcodes.ACC_STATIC | Opcodes.ACC_TRANSIENT));
  }

  private static boolean isStateless(ClassInfo type) {
    return type.declared("<init>()V") != null
        && type.lineage().stream()
            .filter(owner -> !WITHOUT_LASTING_STATE.contains(owner.name()))
            .flatMap(owner -> owner.fields().stream())
            .allMatch(FieldInfo::isStatic);
  }

  /** This asks Genet's own table of codecs, which is the same on every JDK. */
  private static boolean hasCodecForSubclasses(ClassInfo type) {
    try {
      for (JdkValue value : JdkCodecs.all()) {
        if (value.type.getName().equals(type.toString())) {
          return JdkCodecs.canBeExtended(value.type);
        }
      }
      return false;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
