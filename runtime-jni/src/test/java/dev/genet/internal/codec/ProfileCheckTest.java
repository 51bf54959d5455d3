package dev.genet.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.codec.Specimens.Bag;
import dev.genet.internal.codec.Specimens.Cell;
import dev.genet.internal.codec.Specimens.Pair;
import dev.genet.internal.wire.Message;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The walk along {@link Specimens#PROFILES}. */
class ProfileCheckTest {
  private static final String BAG = Bag.class.getName();

  @Test
  void refusalNamesThePathTheClassAndTheRule() {
    Cell cell = new Cell();
    cell.right = new Pair(null, new Bag());
    assertThatThrownBy(() -> check(List.of(1, cell)))
        .hasMessageStartingWith("input[*].right.second is a " + BAG + ", but may only be ")
        .hasMessageContaining(
            "<Allow member=\"Door#open\" path=\"input[*].right.second\">" + BAG + "</Allow>");
  }

  @Test
  void sharedObjectMustBeLegalOnEachPathWithAllBelowIt() {
    Cell cell = new Cell();
    cell.left = new Pair(new Bag(), null);
    assertThat(check(cell).size()).isEqualTo(3);

    cell.right = cell.left;
    assertThatThrownBy(() -> check(cell)).hasMessageStartingWith("input.right.first is a " + BAG);
  }

  @Test
  void depthHasNoCapAndALongPathIsShownByItsEnds() {
    Cell last = new Cell();
    Cell first = last;
    for (int i = 0; i < 200_000; i++) {
      Cell before = new Cell();
      before.right = first;
      first = before;
    }
    Cell chain = first;
    assertThat(check(chain).size()).isEqualTo(200_001);

    last.right = new Bag();
    assertThatThrownBy(() -> check(chain)).hasMessageContaining("path=\"input.**.right\"");
  }

  @Test
  void objectThatNothingRefersToIsRefused() {
    Message both = new Message(1 << 24);
    new Encoder(Specimens.TYPES, Specimens.NO_HANDLES, both).encode("root", new Bag());
    byte[] bytes = both.toBytes();
    int rootBytes = 5;
    Message message = new Message(1 << 24).putCount(1).putByte(Encoder.NODE_ROOT).putCount(0);
    message.putBytes(bytes, rootBytes, bytes.length - rootBytes);
    assertThatThrownBy(() -> Specimens.check(message))
        .hasMessageContaining("nothing refers to an object");
  }

  @Test
  void classWithoutANumberIsRefusedByPathToo() {
    assertThatThrownBy(() -> check(List.of(new ProfileCheckTest())))
        .hasMessageStartingWith("input[*] is a " + ProfileCheckTest.class.getName());
    assertThatThrownBy(() -> check(List.of(new Thread())))
        .hasMessageContaining("No copy of it can cross: Genet has no codec for java.lang.Thread");
  }

  private static Graph check(Object root) {
    return Specimens.check(Specimens.encode(root));
  }
}
