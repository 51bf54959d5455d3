package com.example.hostile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** An entry class that calls the host between a check and its debit. */
final class Till {
  interface Teller {
    Object sign(Slip slip, Till till);
  }

  static final class Slip {
    final int amount;
    final List<String> history;
    String signature = "";

    Slip(int amount, List<String> history) {
      this.amount = amount;
      this.history = Collections.unmodifiableList(history);
    }
  }

  private final List<String> history = new ArrayList<>(List.of("opened"));
  private int balance = 100;

  synchronized void pay(int amount, Teller teller) {
    if (amount <= balance) {
      Slip slip = new Slip(amount, history);
      history.add(String.valueOf(teller.sign(slip, this)));
      balance -= slip.amount;
    }
  }

  synchronized String state() {
    return balance + " " + history;
  }
}
