package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.reach.Plugin;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.partitioner.reach.Solver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;

/**
 * Native code calls Java by names that only its strings show. This keeps the classes that a library
 * names, and the members that it names in those and in the classes whose native methods it has.
 */
final class NamesInLibraries implements Plugin {
  private static final Reason REASON = Reason.Kind.NAMED_IN_NATIVE_CODE.root();
  private static final Pattern CLASS_NAME =
      Pattern.compile("(?:javax?|sun|com|jdk)/(?:[a-z0-9]+/)+[A-Z][\\w$]*");

  private final Solver solver;
  private final Set<String> jdkFiles;
  private final List<String> texts = new ArrayList<>();

  /** The statements cover the JVM's own libraries more exactly. */
  private final Set<String> read = new HashSet<>(JdkTarget.JDK_17.coreLibraries());

  /** {@code jdkFiles} grows as the analysis goes on. */
  NamesInLibraries(Solver solver, Set<String> jdkFiles) {
    this.solver = solver;
    this.jdkFiles = jdkFiles;
  }

  void addThoseOfApplication(Configuration configuration, Slice slice) {
    configuration.nativeLibraries().values().forEach(this::add);
    slice.bundledLibraries(solver.program).forEach(this::add);
  }

  @Override
  public void onReached(MethodInfo method) {
    if (method.has(Opcodes.ACC_NATIVE)) {
      texts.forEach(text -> keepIfImplemented(text, method));
    }
  }

  @Override
  public void onQuiet() {
    jdkFiles.stream()
        .filter(file -> file.endsWith(".so") && !file.equals("lib/libverify.so") && read.add(file))
        .map(solver.program.jdk().home()::resolve)
        .filter(Files::exists)
        .forEach(this::add);
  }

  private void add(Path library) {
    try {
      add(Files.readAllBytes(library));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void add(byte[] library) {
    String text = new String(library, StandardCharsets.ISO_8859_1);
    texts.add(text);
    CLASS_NAME
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .distinct()
        .map(solver.program::find)
        .filter(Objects::nonNull)
        .forEach(type -> keepMembers(text, type));
    List.copyOf(solver.reached.keySet()).stream()
        .filter(method -> method.has(Opcodes.ACC_NATIVE))
        .forEach(method -> keepIfImplemented(text, method));
  }

  private void keepIfImplemented(String text, MethodInfo method) {
    if (text.contains("Java_" + method.owner().name().replace('/', '_') + "_" + method.name())) {
      keepMembers(text, method.owner());
    }
  }

  private void keepMembers(String text, ClassInfo type) {
    solver.keep(type, REASON);
    // JNI throws an exception by a constructor that it does not name.
    boolean thrown = type.isSubtypeOf("java/lang/Throwable");
    for (ClassInfo owner : type.lineage()) {
      owner.fields().stream()
          .filter(field -> text.contains(field.name() + '\0'))
          .forEach(field -> solver.use(field, REASON));
      owner.methods().stream()
          .filter(
              method ->
                  (thrown && method.isConstructor())
                      || (text.contains(method.name() + '\0')
                          && text.contains(method.descriptor() + '\0')))
          .filter(method -> owner == type || !method.isConstructor())
          .forEach(method -> solver.use(method, REASON));
    }
  }
}
