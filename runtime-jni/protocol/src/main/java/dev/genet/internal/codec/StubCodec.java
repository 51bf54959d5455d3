package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;

/** An object that stays on the host, or its stub. Only its number crosses. */
final class StubCodec extends Codec {
  /** For the side and the direction that need none. */
  static final int NO_RULE = -1;

  private final int stub;

  StubCodec(int stub) {
    super(Object.class);
    this.stub = stub;
  }

  @Override
  void write(Object value, NodeWriter out) {
    write(value, NO_RULE, out);
  }

  void write(Object value, int rule, NodeWriter out) {
    out.data().putLong(out.handles().numberOfCallback(value, stub, rule));
  }

  @Override
  int needs(int references) {
    return 0;
  }

  @Override
  Object create(Node in) throws ReflectiveOperationException {
    return create(in, NO_RULE);
  }

  Object create(Node in, int rule) throws ReflectiveOperationException {
    if (in.references() > 0) {
      throw Refusal.malformed("an object has too many parts");
    }
    return in.handles().callbackOf(in.data.getLong(), stub, rule);
  }
}
