package dev.genet.internal.model.code;

/** Recognizes what compilers make of {@code assert}. */
public final class Assertions {
  private Assertions() {}

  /** Whether an assertion reads this static field to see if it is on, in Java or in Kotlin. */
  public static boolean isSwitch(String owner, String field) {
    return field.equals("$assertionsDisabled") || owner.equals("kotlin/_Assertions");
  }
}
