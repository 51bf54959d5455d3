package dev.genet.internal.partitioner.jdk;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.genet.internal.jvm.Implementation;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.classpath.JdkModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.objectweb.asm.ClassReader;

/**
 * What depends on the JDK alone. A second thread works it out while the application is analysed.
 */
public final class JdkSurvey implements AutoCloseable {
  private static final int FIELDS_AFTER_HEADER = 8;
  private static final int ATTRIBUTES_IN_MEMBER = 6;

  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final Future<List<Implementation>> implementations;
  private final Future<Map<String, Integer>> methods;

  public JdkSurvey(JdkImage jdk) {
    implementations = thread.submit(() -> Implementation.allIn(jdk.home()));
    methods =
        thread.submit(
            () -> {
              Map<String, Integer> counts = new HashMap<>();
              for (JdkModule module : jdk.modules().values()) {
                module
                    .classNames()
                    .forEach(name -> counts.put(name, countMethods(module.read(name + ".class"))));
              }
              return counts;
            });
  }

  /** Steps over the interfaces and fields, since parsing the whole JDK would take seconds. */
  public static int countMethods(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    int at = reader.header + FIELDS_AFTER_HEADER + 2 * reader.getInterfaces().length;
    int fields = reader.readUnsignedShort(at);
    at += 2;
    for (int field = 0; field < fields; field++) {
      int attributes = reader.readUnsignedShort(at + ATTRIBUTES_IN_MEMBER);
      at += ATTRIBUTES_IN_MEMBER + 2;
      for (int attribute = 0; attribute < attributes; attribute++) {
        at += 2 + Integer.BYTES + reader.readInt(at + 2);
      }
    }
    return reader.readUnsignedShort(at);
  }

  /** For a class of the JDK, by its internal name. */
  public int methodsOf(String className) {
    return Objects.requireNonNull(resultOf(methods).get(className));
  }

  List<Implementation> implementations() {
    return resultOf(implementations);
  }

  /** Waits, since the thread reads the JDK's image, which is closed next. */
  @Override
  public void close() {
    methods.cancel(false);
    thread.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(thread);
  }

  private static <T> T resultOf(Future<T> future) {
    try {
      return Objects.requireNonNull(Uninterruptibles.getUninterruptibly(future));
    } catch (ExecutionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
      throw new UncheckedIOException(new IOException(e.getCause()));
    }
  }
}
