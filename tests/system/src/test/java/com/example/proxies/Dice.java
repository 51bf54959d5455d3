package com.example.proxies;

import java.util.Random;

/** An entry class whose JDK superclass has state, and calls an override from its constructor. */
final class Dice extends Random {
  Dice() {
    super(6);
  }

  int roll() {
    return 1 + nextInt(6);
  }
}
