package dev.genet.internal.codec;

/** An entry object, which stays in the enclave. Only its number crosses. */
class HandleCodec extends Codec {
  HandleCodec(Class<?> entryClass) {
    super(entryClass);
  }

  @Override
  void write(Object value, NodeWriter out) {
    out.data().putLong(out.handles().numberOf(value));
  }

  @Override
  int needs(int references) {
    return 0;
  }

  @Override
  Object create(Node in) throws ReflectiveOperationException {
    Flows flows = in.types().flows;
    return flows == null
        ? in.handles().objectOf(in.data.getLong(), type)
        : flows.objectOf(in.data.getLong(), type, in.handles());
  }
}
