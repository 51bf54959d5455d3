package dev.genet.kit.sharing;

/** One step of the path from an argument, a result or a static field to a {@link State}. */
enum Holder {
  FIELD(
      "$BoxN", "new $BoxN(V)", "V.part", "class $BoxN { final T part; $BoxN(T p) { part = p; } }"),
  RECORD("$RecordN", "new $RecordN(V)", "V.part()", "record $RecordN(T part) {}"),
  GENERIC(
      "$PairN<T>",
      "new $PairN<T>(V)",
      "V.first()",
      "class $PairN<A> { private final A first; $PairN(A a) { first = a; } A first() { return first; } }"),
  LIST("List<T>", "List.<T>of(V)", "V.get(0)", ""),
  VIEW("List<T>", "Collections.unmodifiableList(new ArrayList<T>(List.<T>of(V)))", "V.get(0)", ""),
  MAP("Map<String, T>", "new HashMap<String, T>(Map.<String, T>of(\"a\", V))", "V.get(\"a\")", ""),
  OPTIONAL("Optional<T>", "Optional.<T>of(V)", "V.get()", "");

  // T is the type of the part, V an expression, and N the depth.
  private final String type;
  private final String wrapped;
  private final String unwrapped;
  private final String classes;

  Holder(String type, String wrapped, String unwrapped, String classes) {
    this.type = type;
    this.wrapped = wrapped;
    this.unwrapped = unwrapped;
    this.classes = classes;
  }

  String type(String part, int depth) {
    return fill(type, part, depth);
  }

  String classes(String part, int depth) {
    return fill(classes, part, depth);
  }

  String wrap(String value, String part, int depth) {
    return fill(wrapped.replace("V", "@"), part, depth).replace("@", value);
  }

  String unwrap(String value) {
    return unwrapped.replace("V", value);
  }

  private static String fill(String text, String part, int depth) {
    return text.replaceAll("N\\b", String.valueOf(depth))
        .replaceAll("\\bT\\b", "#")
        .replace("#", part);
  }
}
