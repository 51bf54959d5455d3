package dev.genet.internal.model.code;

import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * The declarations of the JDK and of Genet's runtime, each parsed once. They refer to nothing of an
 * application, so any number of {@link Program}s may share them, on any threads.
 */
public final class PlatformClasses {
  private final JdkImage jdk;
  private final Container runtime;
  private final Map<String, Optional<ClassInfo>> parsed = new ConcurrentHashMap<>();

  /** Both must stay open while a program uses this. */
  public PlatformClasses(JdkImage jdk, Container runtime) {
    this.jdk = jdk;
    this.runtime = runtime;
  }

  public JdkImage jdk() {
    return jdk;
  }

  public Container runtime() {
    return runtime;
  }

  public @Nullable ClassInfo find(String name) {
    return parsed.computeIfAbsent(name, this::parse).orElse(null);
  }

  private Optional<ClassInfo> parse(String name) {
    String file = name + ".class";
    return Optional.ofNullable(runtime.files().contains(file) ? runtime.read(file) : jdk.read(name))
        .map(bytes -> new ClassInfo(this::find, Program.read(bytes, ClassReader.SKIP_CODE), null));
  }
}
