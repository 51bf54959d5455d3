package dev.genet.internal.host;

/**
 * Runs the static initializers of the classes that calls use, on a thread with a fresh stack. One
 * that failed on a caller's exhausted stack would fail every later call as well.
 */
final class Initializers {
  private static final String CLASSES =
      "host.Exchange host.Feeding wire.Pages codec.Ints codec.Primitive codec.Primitive$1 codec.Jdk"
          + " codec.Layout codec.Layout$Part codec.Budget$1 codec.Budget$Placement codec.Setup"
          + " codec.StackFrames codec.ThrowableRecipe codec.StatelessCodec codec.Inherited"
          + " codec.EntryCodec codec.BufferCodec codec.BasicCodecs codec.ContainerCodecs"
          + " codec.ViewCodecs codec.UtilityCodecs codec.TimeCodecs codec.KeyCodecs";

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
