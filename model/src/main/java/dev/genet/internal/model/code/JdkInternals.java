package dev.genet.internal.model.code;

import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/**
 * Links Genet's runtime to the JDK's internal and newer classes, against which it cannot be
 * compiled.
 */
public final class JdkInternals {
  /** What the enclave's {@code java.base} has of the runtime. */
  public static final String BASE = "dev/genet/internal/base/";

  public static final String RAW_ACCESS = BASE + "RawAccess";

  /** The service of the JDK's that the runtime provides, and its provider. */
  public static final String LOGGER_FINDER = "java/lang/System$LoggerFinder";

  public static final String SYSTEM_LOGGERS = "dev/genet/internal/enclave/SystemLoggers";

  private static final Map<String, String> STUBBED =
      Map.of(
          BASE + "JdkUnsafe",
          "jdk/internal/misc/Unsafe",
          BASE + "JdkSecrets",
          "jdk/internal/access/SharedSecrets",
          BASE + "JdkLangAccess",
          "jdk/internal/access/JavaLangAccess",
          BASE + "JdkLoaderMap",
          "jdk/internal/module/ModuleLoaderMap",
          BASE + "JdkLoaders",
          "jdk/internal/loader/ClassLoaders",
          BASE + "JdkLoggerFinder",
          LOGGER_FINDER,
          BASE + "JdkLoggerFinder$JdkLogger",
          "java/lang/System$Logger",
          BASE + "JdkLoggerFinder$JdkLevel",
          "java/lang/System$Logger$Level",
          BASE + "JdkLoggerFinder$JdkModule",
          "java/lang/Module");

  private JdkInternals() {}

  /** Takes any class of the runtime, with its internal name. */
  public static byte[] link(String name, byte[] classFile) {
    if (!name.equals(RAW_ACCESS)
        && !name.equals(BASE + "Simplified")
        && !name.startsWith(SYSTEM_LOGGERS)) {
      return classFile;
    }
    ClassWriter out = new ClassWriter(0);
    new ClassReader(classFile)
        .accept(new ClassRemapper(out, new SimpleRemapper(Opcodes.ASM9, STUBBED)), 0);
    return out.toByteArray();
  }
}
