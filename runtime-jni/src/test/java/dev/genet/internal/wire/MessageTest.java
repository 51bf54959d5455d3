package dev.genet.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each value at each place around the ends of pages, in a message that is used again and again. */
class MessageTest {
  private static final Message REUSED = new Message(Integer.MAX_VALUE);

  static IntStream places() {
    return IntStream.of(64, 512, Pages.BYTES, 2 * Pages.BYTES)
        .flatMap(end -> IntStream.rangeClosed(end - 40, end));
  }

  @ParameterizedTest
  @MethodSource("places")
  void valuesReadBackAsWritten(int place) {
    Message out = REUSED.clear().putBytes(new byte[place], 0, place);
    out.putInt(0).putLong(0x8877665544332211L).putCount(Integer.MAX_VALUE).putCount(300);
    out.putText("é text").putText("").putText("\ud800!").putText(null);
    out.overwriteInt(place, 0xfedcba98);
    int size = out.size();
    out.putLong(-1).truncate(size);
    out.putByte(7);

    Cursor in = out.cursor();
    in.skip(place);
    assertThat(in.getInt()).isEqualTo(0xfedcba98);
    assertThat(in.getLong()).isEqualTo(0x8877665544332211L);
    assertThat(new int[] {in.getCount(), in.getCount()}).containsExactly(Integer.MAX_VALUE, 300);
    assertThat(new String[] {in.getText(), in.getText(), in.getText(), in.getOptionalText()})
        .containsExactly("é text", "", "\ud800!", null);
    assertThat(in.getByte()).isEqualTo(7);
    assertThatThrownBy(in::getByte).isInstanceOf(Refusal.class);
  }

  @ParameterizedTest
  @MethodSource("places")
  void aBorrowedArrayReadsLikeACopyOnceItIsSettled(int place) {
    byte[] array = new byte[3 * Pages.BYTES + 20];
    new Random(place).nextBytes(array);
    byte[] expected =
        new Message(Integer.MAX_VALUE)
            .putBytes(new byte[place], 0, place)
            .putBytes(array, 0, array.length)
            .putBytes(array, 0, array.length)
            .putInt(7)
            .toBytes();
    Message out =
        REUSED.clear().putBytes(new byte[place], 0, place).lend(array).lend(array).putInt(7);
    assertThat(out.toBytes()).isEqualTo(expected);
    assertThat(out.arrayAt(place + Pages.BYTES)).isSameAs(array);
    assertThat(out.cursor().moveTo(place, place + array.length).takeArray()).isSameAs(array);
    assertThat(out.cursor().moveTo(place, place + array.length + 1).takeArray()).isNull();

    out.settle();
    Arrays.fill(array, (byte) 0);
    assertThat(out.toBytes()).isEqualTo(expected);
  }

  @Test
  void announcedArraysNeitherOverlapNorPassTheLimit() {
    Message in = new Message(1 << 20).putByte(0);
    in.expectArray(1 << 20);
    assertThat(in.arrayLengthAt(1)).isZero();
    in.expectArray(1 << 19);
    in.putByte(0).expectArray(1 << 18);
    assertThat(new int[] {in.arrayLengthAt(1), in.arrayLengthAt(2)}).containsExactly(1 << 19, 0);
  }

  @ParameterizedTest
  @MethodSource("places")
  void limitHoldsToTheByte(int limit) {
    Message out = new Message(limit).putBytes(new byte[limit], 0, limit).clear();
    out.putBytes(new byte[limit], 0, limit - Integer.BYTES).putInt(1);
    assertThatThrownBy(() -> out.putByte(1)).hasMessageContaining("more than " + limit + " bytes");
  }

  @ParameterizedTest
  @MethodSource("places")
  void oneChangedByteIsSeenAnywhere(int place) {
    byte[] bytes = new byte[3 * Pages.BYTES];
    Message some = new Message(Integer.MAX_VALUE).putBytes(bytes, 0, bytes.length);
    Message others = REUSED.clear().putByte(1).putBytes(bytes, 0, bytes.length);
    assertThat(some.cursor().matches(others.cursor().moveTo(1, others.size()))).isTrue();
    others.overwriteInt(place, 1);
    assertThat(some.cursor().matches(others.cursor().moveTo(1, others.size()))).isFalse();
  }
}
