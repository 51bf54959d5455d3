package dev.genet.internal.codec;

/** The commonest value, which is worth a codec that calls no function. */
final class StringCodec extends Codec {
  StringCodec() {
    super(String.class);
  }

  @Override
  void write(Object text, NodeWriter out) {
    out.data().putText((String) text);
  }

  @Override
  Object create(Node in) {
    return in.data.getText();
  }

  @Override
  Object make(Node in) {
    return create(in);
  }
}
