package dev.genet.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Callbacks;
import dev.genet.internal.wire.Effect;
import dev.genet.internal.wire.Shields;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The enclave's side. */
class SharedStaticsTest {
  private static final int READER = 0;
  private static final int WRITER = 1;

  static int level;

  private final SharedStatics statics =
      new SharedStatics(
          new Boundary(
              1,
              1,
              1,
              List.of(),
              List.of(),
              List.of(),
              List.of(SharedStaticsTest.class.getName() + "#level"),
              Callbacks.NONE,
              new Shields(Map.of(), null, false, null),
              List.of(),
              Map.of(),
              new byte[][] {{(byte) Effect.READS.bit()}, {(byte) Effect.WRITES.bit()}}),
          SharedStaticsTest.class.getClassLoader());

  @Test
  void noAssignmentIsOverwrittenUnseen() {
    Object[] writer = call(WRITER, 10, 2);
    level = 11;
    Object[] overtaken = call(READER, 10, 1);
    assertThat(level).isEqualTo(11);
    assertThat(statics.replyWith("read", overtaken)).containsExactly("read", null, null);
    assertThat(statics.replyWith("wrote", writer)).containsExactly("wrote", true, 11);

    call(READER, 20, 3);
    assertThat(level).isEqualTo(20);

    level = 21;
    assertThatThrownBy(() -> call(READER, 20, 4)).hasMessageContaining("[GEN668]");
    assertThatThrownBy(() -> call(READER, "text", 5)).hasMessageContaining("[GEN603]");
    assertThat(level).isEqualTo(21);
  }

  private Object[] call(int method, Object value, long stamp) {
    Object[] roots = {value};
    statics.setFrom(roots, method, new long[] {stamp});
    return roots;
  }
}
