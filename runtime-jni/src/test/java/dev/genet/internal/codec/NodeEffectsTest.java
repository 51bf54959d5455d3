package dev.genet.internal.codec;

import static dev.genet.internal.codec.Specimens.NO_HANDLES;
import static dev.genet.internal.codec.Specimens.TYPES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.codec.Specimens.Cell;
import dev.genet.internal.wire.Effect;
import dev.genet.internal.wire.Message;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The callee here writes everything, so what comes back shows what was compared. */
class NodeEffectsTest {
  @Test
  void onlyWhatAWrittenRootLeadsToIsCompared() {
    Cell read = new Cell();
    Cell both = new Cell();
    Cell belowBoth = new Cell();
    Cell written = new Cell();
    Cell far = new Cell();
    Map<String, String> recent = new LinkedHashMap<>(4, 1, true);
    recent.put("a", "");
    recent.put("b", "");
    Map<String, String> inserted = new LinkedHashMap<>(recent);
    read.left = both;
    read.right = new Object[] {recent, inserted};
    both.left = belowBoth;
    written.left = far;
    // This leads back to a node that has an earlier number.
    far.left = both;

    Message request = new Message(1 << 20);
    Encoder sent = new Encoder(TYPES, NO_HANDLES, request).encode(read, written);
    Graph input = Graph.unchecked(TYPES, NO_HANDLES, request, 0);
    input.build();
    input.limitChangesTo(new byte[] {(byte) Effect.READS.bit(), (byte) Effect.WRITES.bit()});
    for (Object copy : input.objects) {
      if (copy instanceof Cell cell) {
        cell.number = 1;
      } else if (copy instanceof Map<?, ?> map) {
        map.remove("a");
      }
    }
    Message reply = new Message(1 << 20);
    new Encoder(TYPES, NO_HANDLES, reply).replyingTo(input).encode();
    Graph.ofReply(TYPES, NO_HANDLES, reply, 0, sent).build();

    assertThat(new long[] {read.number, both.number, belowBoth.number, written.number, far.number})
        .containsExactly(0, 1, 1, 1, 1);
    assertThat(recent).containsOnlyKeys("b");
    assertThat(inserted).containsOnlyKeys("a", "b");
  }
}
