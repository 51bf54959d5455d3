package com.example.flows;

import static com.example.flows.Cases.clean;
import static com.example.flows.Cases.leaks;

/** Loops that have a copy without labels, and whose labels change late or only on some path. */
final class LoopCases {
  private int[] table = new int[64];
  private int total;

  private LoopCases() {}

  static void add() {
    leaks("a sum over secrets", () -> sum(secrets()));
    clean("a sum over no secrets", () -> sum(new int[64]));
    leaks("a sum whose last term is secret", () -> sum(withSecretAt(63)));
    clean("a neighbour of a secret in a loop", () -> copied(withSecretAt(40))[39]);
    leaks("a copy of a secret in a loop", () -> copied(withSecretAt(40))[40]);
    leaks("a store in a late round", () -> storedLate(Cases.number)[50]);
    clean("a neighbour of a store in a late round", () -> storedLate(Cases.number)[49]);
    leaks("a secret that takes three rounds to arrive", () -> shifted(Cases.number, 3));
    clean("a secret that has yet to arrive", () -> shifted(Cases.number, 2));
    clean("secrets that a loop wipes", () -> wiped(secrets())[63]);
    leaks("a field that a loop adds secrets to", () -> new LoopCases().gather(secrets()));
    clean("a field that a loop adds no secrets to", () -> new LoopCases().gather(new int[64]));
    leaks("an array in a field that a loop fills", () -> new LoopCases().fill(Cases.number)[63]);
    leaks("arithmetic of the JDK's in a loop", () -> greatest(secrets()));
    leaks("a secret index that a loop fails at", () -> failureOf(secrets()));
    clean("a clean index that a loop fails at", () -> failureOf(new int[] {0, 0, 0, 42}));
  }

  private static int[] secrets() {
    int[] all = new int[64];
    for (int i = 0; i < all.length; i++) {
      all[i] = Cases.number * i / 8;
    }
    return all;
  }

  private static int[] withSecretAt(int index) {
    int[] all = new int[64];
    all[index] = Cases.number;
    return all;
  }

  private static int sum(int[] terms) {
    int sum = 0;
    for (int term : terms) {
      sum += term;
    }
    return sum;
  }

  private static int[] copied(int[] source) {
    int[] target = new int[source.length];
    for (int i = 0; i < source.length; i++) {
      target[i] = source[i];
    }
    return target;
  }

  private static int[] storedLate(int value) {
    int[] target = new int[64];
    for (int i = 0; i < target.length; i++) {
      if (i == 50) {
        target[i] = value;
      }
    }
    return target;
  }

  private static int shifted(int value, int rounds) {
    int[] zeros = new int[rounds];
    int first = 0;
    int second = 0;
    int third = 0;
    for (int zero : zeros) {
      third = second + zero;
      second = first;
      first = value;
    }
    return third;
  }

  private static int[] wiped(int[] target) {
    for (int i = 0; i < target.length; i++) {
      target[i] = 0;
    }
    return target;
  }

  private int gather(int[] terms) {
    for (int i = 0; i < terms.length; i++) {
      total += terms[i] + table[i];
    }
    return total;
  }

  private int[] fill(int value) {
    table = new int[64];
    for (int i = 0; i < table.length; i++) {
      table[i] = value;
    }
    return table;
  }

  private static int greatest(int[] all) {
    int greatest = 0;
    for (int one : all) {
      greatest = Math.max(greatest, Integer.reverse(one));
    }
    return greatest;
  }

  private static String failureOf(int[] indexes) {
    int[] small = new int[30];
    int sum = 0;
    try {
      for (int index : indexes) {
        sum += small[index];
      }
      return "no failure " + sum;
    } catch (ArrayIndexOutOfBoundsException e) {
      return e.getMessage();
    }
  }
}
