package com.example.stamina;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntConsumer;

/** One thread's calls, of all kinds, each with its answer checked. */
final class Mix {
  private final long owner;
  private final Ledger ledger;
  private final Random random;

  private static final class Sum implements IntConsumer {
    int value;

    @Override
    public void accept(int more) {
      value += more;
    }
  }

  Mix(long owner) {
    this.owner = owner;
    ledger = new Ledger(owner);
    random = new Random(owner);
    // The memory that is kept for large messages is then taken from the start.
    ledger.fill(new byte[300_000], (byte) 0);
  }

  /** Returns how many calls it made. */
  int call() {
    int kind = random.nextInt(1000);
    int number = random.nextInt(100);
    if (kind < 400) {
      ledger.nothing();
    } else if (kind < 700) {
      expect(owner, ledger.owner());
    } else if (kind < 780) {
      expect(owner + number, ledger.open(number).owner());
      return 2;
    } else if (kind < 860) {
      Ledger.Item item = new Ledger.Item("item", List.of(number, kind));
      expect(List.of(2 * (number + kind)), ledger.total(Map.of("a", item, "b", item)).amounts());
    } else if (kind < 950) {
      byte[] bytes = new byte[kind == 860 ? 3000 * number : number];
      byte[] filled = bytes.clone();
      Arrays.fill(filled, (byte) number);
      expect(filled, ledger.fill(bytes, (byte) number));
      expect(filled, bytes);
    } else if (kind < 995) {
      Sum sum = new Sum();
      ledger.count(3, sum);
      expect(6, sum.value);
    } else {
      try {
        ledger.fail(number);
        expect("an exception", "none");
      } catch (IOException e) {
        expect("code " + number, e.getMessage());
      }
    }
    return 1;
  }

  static void expect(Object expected, Object actual) {
    if (!Objects.deepEquals(expected, actual)) {
      throw new AssertionError("expected " + expected + " but got " + actual);
    }
  }
}
