package dev.genet.internal.codec;

/**
 * An application object: its own fields one by one, without running its constructors, on top of
 * what a codec for its JDK superclass rebuilds.
 */
final class ObjectCodec extends Codec {
  private final Fields fields;
  private final Codec base;

  ObjectCodec(Class<?> type, Codec base) {
    super(type);
    this.fields = new Fields(type);
    this.base = base;
  }

  @Override
  void write(Object value, NodeWriter out) throws Exception {
    if (value instanceof Throwable && out.withholdsMessages() && !fields.isEmpty()) {
      throw ThrowableCodec.withheld(value);
    }
    fields.writePrimitives(value, out.data());
    base.write(value, out);
    fields.writeReferences(value, out);
  }

  @Override
  Layout layout() {
    return base.layout();
  }

  @Override
  int needs(int references) {
    return base.needs(Math.max(0, references - fields.referenceCount()));
  }

  @Override
  Object create(Node in) throws Exception {
    return base.create(fields.skip(in));
  }

  @Override
  void fill(Object target, Node in) throws Exception {
    fields.read(target, in, null);
    base.fill(target, in);
  }

  @Override
  void fillEarly(Object target, Node in) throws IllegalAccessException {
    fields.read(target, in, null);
  }

  @Override
  boolean isMutable() {
    return !fields.isEmpty() || base.isMutable();
  }

  @Override
  void patch(Object target, Node now, Node before) throws Exception {
    fields.read(target, now, before);
    base.patch(target, now, before);
  }

  @Override
  boolean isKeyed() {
    return base.isKeyed();
  }

  @Override
  void rekey(Object target, Node in) throws Exception {
    base.rekey(target, fields.skip(in));
  }
}
