package dev.genet.internal.codec;

import org.jspecify.annotations.Nullable;

/**
 * An application object: its own fields, without running its constructors, on top of what a codec
 * for its JDK superclass rebuilds.
 */
final class ObjectCodec extends Codec {
  final FieldCodec fields;
  final Codec base;

  /** The same, where it has nothing to write or to fill, as for most classes. */
  private final @Nullable StatelessCodec stateless;

  ObjectCodec(FieldCodec fields, Codec base) {
    super(fields.type);
    this.fields = fields;
    this.base = base;
    stateless = base instanceof StatelessCodec ? (StatelessCodec) base : null;
  }

  /** The bytes of each primitive field, in the order in which they begin the node's data. */
  int[] primitiveWidths() {
    return fields.primitiveWidths();
  }

  /** How many of the node's last references are fields. */
  int referenceCount() {
    return fields.references;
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
    return base.needs(Math.max(0, references - fields.references));
  }

  @Override
  Object create(Node in) throws Exception {
    return fields.table.adopt(type, base.create(fields.skip(in)));
  }

  @Override
  void fill(Object target, Node in) throws Exception {
    fields.read(target, in);
    base.fill(target, in);
  }

  @Override
  Object make(Node in) throws Exception {
    if (stateless == null) {
      return super.make(in);
    }
    Object made = stateless.create(in);
    fields.read(made, in);
    return made;
  }

  @Override
  void fillEarly(Object target, Node in) {
    fields.read(target, in);
  }

  @Override
  boolean isMutable() {
    return !fields.isEmpty() || base.isMutable();
  }

  @Override
  void patch(Object target, Node now, Node before) throws Exception {
    fields.patch(target, now, before);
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
