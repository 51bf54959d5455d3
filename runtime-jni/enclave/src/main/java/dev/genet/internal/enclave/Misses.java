package dev.genet.internal.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.base.Watch;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.IncludePatterns;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stops code that asks for what the build removed, and lets nothing out of the enclave afterwards.
 * A library may swallow the error and cache what it fell back to, and code that lets the error pass
 * leaves its work half done. Nothing tells which later call would see either.
 *
 * <p>A rule goes to the host even where messages are withheld. So it may name only what the build
 * knows that it removed, and never any other text of the application's.
 */
final class Misses {
  private static final int MOST_REMEMBERED = 100;

  /** The packages of the code that Genet's codecs run by themselves. */
  private static final String[] BENEATH_CODECS = {
    "java.", "javax.crypto.", "jdk.internal.", "sun.", "com.sun.crypto.", "dev.genet.internal."
  };

  private static final Set<String> RULES = new LinkedHashSet<>();

  /** Where the first miss was. Null while the enclave serves. */
  private static volatile StackTraceElement @Nullable [] first;

  private Misses() {}

  /**
   * Throws, unless a codec asked, which refuses the value in its own words. {@code rule} is the
   * text of genet.xml that keeps what was missed.
   */
  static void record(String rule) {
    record(Collections.singletonList(rule));
  }

  static void record(Collection<String> rules) {
    Error trap = trap(rules);
    if (any()) {
      throw trap;
    }
  }

  /** Records a miss, and returns the error for code that cannot go on. */
  static Error trap(String rule) {
    return trap(Collections.singletonList(rule));
  }

  private static Error trap(Collection<String> rules) {
    Error trap = new Watch.Trap(explain(rules));
    Worker thread = Worker.currentIfAny();
    if (thread != null && isOfCodecAlone(trap.getStackTrace())) {
      remember(thread.misses, rules);
    } else {
      stopServing(rules);
    }
    return trap;
  }

  /** Whether the enclave has stopped serving. */
  static boolean any() {
    return first != null;
  }

  /**
   * Throws a {@link Watch.Trap} after a miss on any thread, or if this call has used a default that
   * it may not. Call it before the application's code runs, and between encoding a value and
   * sending it.
   */
  static void requireNone() {
    Worker thread = Worker.currentIfAny();
    if (thread != null && !thread.misses.isEmpty()) {
      // A codec went on after its miss, so the JDK may have fallen back.
      stopServing(thread.misses);
      thread.misses.clear();
    }
    if (any()) {
      throw new Watch.Trap(explainAll());
    }
    RefusedUses.requireNone();
  }

  /** For a call that a {@link Watch.Trap} ended before its method began. */
  static EnclaveException beforeRun(@Nullable EntryMethod method) {
    return failure((method == null ? "The method" : method) + " did not run at all.");
  }

  /** For a call that a {@link Watch.Trap} ended later. */
  static EnclaveException afterRun(@Nullable EntryMethod method, boolean returned) {
    if (StrandedCalls.anyInterrupted()) {
      boolean unused = Thread.interrupted();
    }
    return failure(
        returned
            ? method + " ran to its end, so its effects have happened, but it returns nothing."
            : method + " began, and did not run to its end. What it had done stays done.");
  }

  /**
   * Says what this call's codecs or the enclave's code missed, if anything, and forgets the former.
   *
   * @param thrown what the call ended with
   */
  static @Nullable String take(@Nullable Throwable thrown) {
    Set<String> ofCodecs = Objects.requireNonNull(Worker.currentIfAny()).misses;
    Error refused = RefusedUses.take();
    if (any() || !ofCodecs.isEmpty()) {
      String explanation = any() ? explainAll() : explain(ofCodecs);
      ofCodecs.clear();
      return explanation;
    } else if (refused != null) {
      return refused.getMessage();
    }
    // A failed attempt to load a library is no miss: code tries places that are empty anyway.
    return thrown instanceof UnsatisfiedLinkError
        ? "The enclave lacks a native library. Name its file in a <NativeLibrary> in genet.xml. [GEN641]"
        : null;
  }

  static synchronized String explainAll() {
    return explain(RULES);
  }

  private static String explain(Collection<String> rules) {
    for (String rule : rules) {
      if (Shredded.isExclusion(rule)) {
        return "The enclave's code reached what "
            + rule
            + " leaves out. Remove or narrow that rule of genet.xml. [GEN647]";
      }
    }
    return "The enclave's code looked for something that the build left out. Add to genet.xml: "
        + String.join(" ", IncludePatterns.condense(rules, Shredded.INDEX))
        + " [GEN640]";
  }

  private static EnclaveException failure(String progress) {
    Error refused = any() ? null : RefusedUses.take();
    if (refused != null) {
      EnclaveException failure = new EnclaveException(refused.getMessage() + " " + progress);
      failure.setStackTrace(refused.getStackTrace());
      return failure;
    }
    String explanation = take(null) + " " + progress;
    StackTraceElement[] lookup = first;
    if (lookup == null) {
      return new EnclaveException(explanation);
    }
    EnclaveException failure =
        new EnclaveException(
            explanation
                + " The enclave now refuses every call, since its state may depend on the miss."
                + " To find all such rules at once, run genet trace.");
    failure.setStackTrace(lookup);
    return failure;
  }

  private static synchronized void stopServing(Collection<String> rules) {
    remember(RULES, rules);
    if (first == null) {
      first = new Throwable().getStackTrace();
      StrandedCalls.watch();
    }
  }

  private static void remember(Collection<String> known, Collection<String> rules) {
    if (known.size() < MOST_REMEMBERED) {
      known.addAll(rules);
    }
  }

  /**
   * Whether a value is crossing, with no code of the application's on the stack. A failed static
   * initializer does not count, since the JVM remembers it.
   */
  private static boolean isOfCodecAlone(StackTraceElement[] stack) {
    boolean inCodec = false;
    for (StackTraceElement frame : stack) {
      String owner = frame.getClassName();
      if (!isBeneathCodecs(owner)
          || owner.equals(Target.class.getName())
          || frame.getMethodName().equals("<clinit>")) {
        return false;
      }
      inCodec |= owner.startsWith("dev.genet.internal.codec.");
    }
    // The JVM cuts a deep stack short.
    return inCodec && stack[stack.length - 1].getClassName().equals(LaneThread.class.getName());
  }

  private static boolean isBeneathCodecs(String className) {
    for (String prefix : BENEATH_CODECS) {
      if (className.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
