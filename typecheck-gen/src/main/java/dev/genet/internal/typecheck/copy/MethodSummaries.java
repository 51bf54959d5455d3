package dev.genet.internal.typecheck.copy;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Summarizes methods on demand, each for the class of the object that it runs on. */
final class MethodSummaries {
  /** A table's lookup reaches its hash and its slots in fewer calls. */
  private static final int DEEPEST = 6;

  private record Key(ClassInfo self, MethodInfo method) {}

  private record Known(MethodSummary summary, int depth) {}

  final Program program;
  private final Map<Key, Known> known = new HashMap<>();

  MethodSummaries(Program program) {
    this.program = program;
  }

  MethodSummary of(ClassInfo self, MethodInfo method) {
    return Objects.requireNonNullElseGet(of(self, method, DEEPEST), MethodSummary::new);
  }

  /** Null for code that is not looked at. A recursive call adds nothing. */
  @Nullable MethodSummary of(ClassInfo self, MethodInfo method, int depth) {
    if (method.owner().isPlatform()
        || method.has(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)
        || depth == 0) {
      return null;
    }
    Key key = new Key(self, method);
    Known earlier = known.get(key);
    if (earlier != null && earlier.depth() >= depth) {
      return earlier.summary();
    }
    known.put(key, new Known(new MethodSummary(), DEEPEST));
    MethodSummary summary = new MethodSummarizer(this, self, method, depth).run();
    known.put(key, new Known(summary, depth));
    return summary;
  }
}
