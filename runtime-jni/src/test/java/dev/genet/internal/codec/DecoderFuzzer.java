package dev.genet.internal.codec;

import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;

/** Jazzer's target: whatever the bytes, decoding and replying end in a result or a refusal. */
public final class DecoderFuzzer {
  private DecoderFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    Graph input;
    try {
      input = Specimens.check(new Message(1 << 24).putBytes(bytes, 0, bytes.length));
      new Encoder(Specimens.TYPES, Specimens.NO_HANDLES, new Message(1 << 24))
          .replyingTo(input)
          .encode(input.build());
    } catch (Refusal clean) {
      if (clean.getMessage() == null) {
        throw new AssertionError("a refusal without a reason", clean);
      }
    }
  }
}
