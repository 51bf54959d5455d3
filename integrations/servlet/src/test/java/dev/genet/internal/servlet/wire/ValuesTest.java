package dev.genet.internal.servlet.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.genet.internal.wire.Refusal;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ValuesTest {
  private static Row parse(byte[] bytes) {
    return Values.readRow(Values.cursorOf(bytes));
  }

  @Test
  void eachKindArrivesAsItWas() {
    Object[] values = {
      null,
      "é\ud800",
      true,
      -1,
      -1L,
      -0.0,
      Float.NaN,
      (short) -2,
      (byte) -3,
      '\uffff',
      new byte[] {1},
      new String[] {"a", null}
    };
    Row row = parse(Values.toBytes(Row.of(values)));
    for (int i = 0; i < values.length; i++) {
      assertThat(row.get(i)).isEqualTo(values[i]);
    }
  }

  @Test
  void deepAndWideRowsAreRefused() {
    Row deep = Row.of();
    for (int i = 0; i < 10; i++) {
      deep = Row.of(deep);
    }
    Row half = Row.of(new Object[1 << 19]);
    for (Row row : new Row[] {deep, Row.of(half, half)}) {
      assertThatThrownBy(() -> parse(Values.toBytes(row))).isInstanceOf(Refusal.class);
    }
  }

  @Test
  void aValueOfAnotherKindIsRefused() {
    assertThatThrownBy(() -> Row.of(1).text(0)).isInstanceOf(Refusal.class);
    assertThatThrownBy(() -> Row.of().flag(0)).isInstanceOf(Refusal.class);
  }

  @Property
  void aDamagedHeadIsReadOrRefused(
      @ForAll @IntRange(max = 99) int place, @ForAll byte value, @ForAll boolean cut) {
    byte[] whole =
        new Head(
                Row.of("GET", null, 3L),
                new String[] {"Host", "a"},
                Row.of("a", new String[] {"1"}),
                Row.of(new byte[3], true, "UTF-8"),
                Row.of(7L),
                1)
            .toBytes();
    whole[place % whole.length] = value;
    byte[] damaged = cut ? Arrays.copyOf(whole, place % whole.length) : whole;
    Throwable thrown = catchThrowable(() -> Head.parse(damaged));
    if (cut || thrown != null) {
      assertThat(thrown).isInstanceOf(Refusal.class);
    }
  }
}
