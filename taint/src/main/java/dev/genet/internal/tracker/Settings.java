package dev.genet.internal.tracker;

/**
 * What genet.xml says, and what the JDK needs. The build writes this class anew, with a constant
 * for each field.
 */
final class Settings {
  /** The bits of a label: 1, or 4 where they tell sources apart. */
  static int width;

  static boolean implicit;

  /** The label of what the shield API yields. */
  static int shieldLabel;

  /** Where a mark word has the identity hash, and room for a label. */
  static int hashShift;

  static int labelShift;

  /** A line for each bit of a label, naming its sources. Empty unless they are to be named. */
  static String sources = "";

  /** For each secret field: a line break, {@code Class#field}, a space, and its label as a char. */
  static String secretFields = "";

  /** Binary names, each between line breaks. */
  static String entryClasses = "";

  /** For generated classes: a line for each method, with its summary after a tab. */
  static String summaries = "";

  private Settings() {}
}
