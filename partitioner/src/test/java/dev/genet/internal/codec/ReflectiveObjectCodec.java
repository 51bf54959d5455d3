package dev.genet.internal.codec;

import org.jspecify.annotations.Nullable;

/** The oracle for an object of any other class. */
final class ReflectiveObjectCodec extends Codec {
  private final ReflectedFields fields;
  final Codec base;

  /** The same, where it has nothing to write or to fill, as for most classes. */
  private final @Nullable StatelessCodec stateless;

  ReflectiveObjectCodec(Class<?> type, Codec base) {
    super(type);
    this.fields = new ReflectedFields(type);
    this.base = base;
    stateless = base instanceof StatelessCodec plain ? plain : null;
  }

  @Override
  void write(Object value, NodeWriter out) throws Exception {
    if (value instanceof Throwable && out.withholdsMessages() && !fields.isEmpty()) {
      throw ThrowableCodec.withheld(value);
    }
    fields.writePrimitives(value, out.data());
    if (stateless == null) {
      base.write(value, out);
    }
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
  Object make(Node in) throws Exception {
    if (stateless == null) {
      return super.make(in);
    }
    Object made = stateless.create(in);
    fields.read(made, in, null);
    return made;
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
