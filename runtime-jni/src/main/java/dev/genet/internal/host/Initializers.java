package dev.genet.internal.host;

/**
 * Runs the static initializers of the classes that calls use, on a thread with a fresh stack. One
 * that failed on a caller's exhausted stack would fail every later call as well.
 */
final class Initializers {
  /** The families of codecs cost too much for this, so their first use checks the stack instead. */
  private static final String CLASSES =
      "host.Exchange host.Feeding wire.Pages wire.Traits codec.Ints codec.Primitive"
          + " codec.Primitive$1 codec.Jdk codec.Layout codec.Layout$Part codec.Budget$1"
          + " codec.Budget$Placement codec.Setup codec.StackFrames codec.ThrowableRecipe"
          + " codec.StatelessCodec codec.Inherited codec.EntryCodec codec.Constants";

  private Initializers() {}

  static void runAll() {
    for (String name : CLASSES.split(" ", -1)) {
      try {
        Class.forName("dev.genet.internal." + name);
      } catch (ClassNotFoundException | LinkageError e) {
        // A call that needs the class reports that.
      }
    }
  }
}
