package dev.genet.internal.partitioner.reach;

/** The constant beginning and end of a string whose middle is computed. */
public record Outline(String prefix, String suffix) {
  static final Outline ANY = new Outline("", "");

  static Outline ofFormat(String format) {
    String[] constants = format.split("%[^a-zA-Z]*[a-zA-Z]", -1);
    return new Outline(constants[0], constants.length > 1 ? constants[constants.length - 1] : "");
  }

  public Outline replace(String from, String to) {
    return new Outline(prefix.replace(from, to), suffix.replace(from, to));
  }

  public boolean saysNothing() {
    return equals(ANY);
  }

  public boolean fits(String text) {
    return text.length() >= prefix.length() + suffix.length()
        && text.startsWith(prefix)
        && text.endsWith(suffix);
  }
}
