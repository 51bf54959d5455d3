package com.example.flows;

import static com.example.flows.Cases.clean;
import static com.example.flows.Cases.leaks;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;

/** The flows that bytecode shows. */
final class LanguageCases {
  private static int kept;
  private static volatile long shared;

  static final class Pair {
    int left;
    int right;
    Object held;
  }

  record Point(int x, String name) {}

  /** A rule names this class. */
  static final class Card {
    String digits = String.valueOf(4111);
  }

  private LanguageCases() {}

  static void add() {
    values();
    places();
    LoopCases.add();
    calls();
    sharedObjects();
    declassifying();
  }

  private static void values() {
    leaks("an int", () -> Cases.number);
    leaks("a long", () -> (Cases.wide * 3) >> 1);
    leaks("a double", () -> Math.sqrt(Cases.real) + 1);
    leaks("a boolean", () -> Cases.flag);
    leaks("a conversion", () -> (char) (float) Cases.wide);
    leaks("a string", () -> Cases.text);
    leaks("a character", () -> Cases.text.charAt(1));
    leaks("a length", () -> Cases.text.length());
    leaks("an element", () -> Cases.bytes[3]);
    leaks("a method's result", () -> Cases.secretResult() + 1);
    leaks("a field of a secret class", () -> new Card().digits);
    leaks("a concatenation", () -> "a" + Cases.text + 1);
    leaks("a concatenated number", () -> "a" + Cases.number);
    leaks("a concatenated boolean", () -> "a" + Cases.flag);
    leaks("a concatenated double", () -> "a" + Cases.real);
    clean("a concatenation of others", () -> "a" + Integer.valueOf(5) + 'c');
    clean(
        "an overwritten variable",
        () -> {
          int value = Cases.number;
          kept = value;
          value = 3;
          return value;
        });
  }

  private static void places() {
    leaks("a field", () -> pair().left);
    clean("the field beside it", () -> pair().right);
    clean(
        "an overwritten field",
        () -> {
          Pair pair = pair();
          pair.left = 1;
          return pair.left;
        });
    leaks(
        "a static field",
        () -> {
          kept = Cases.number;
          return null == Cases.ALL ? 0 : kept;
        });
    clean(
        "an overwritten static field",
        () -> {
          kept = Cases.number;
          kept = 2;
          return kept;
        });
    leaks(
        "a volatile field",
        () -> {
          shared = Cases.wide;
          return shared;
        });
    leaks("a stored element", () -> array(8)[2]);
    clean("the element beside it", () -> array(8)[3]);
    leaks("an element of a long array", () -> array(3000)[2998]);
    clean("an element between secret ones", () -> array(3000)[1500]);
    leaks("a whole array", () -> array(8));
    clean(
        "an overwritten array",
        () -> {
          int[] array = array(8);
          array[2] = 0;
          array[6] = 0;
          return array;
        });
    leaks(
        "a locked array",
        () -> {
          int[] array = array(8);
          synchronized (array) {
            return array[2];
          }
        });
    leaks(
        "an array after a collection, slowly",
        () -> {
          int[] array = array(8);
          System.gc();
          return array[2];
        });
    leaks("a lookup by a secret index", () -> new int[64][Cases.number]);
    leaks(
        "a store at a secret index",
        () -> {
          int[] array = new int[64];
          array[Cases.number] = 1;
          return array[0];
        });
    leaks("an array of a secret length", () -> new byte[Cases.number]);
    leaks(
        "a matrix",
        () -> {
          double[][] matrix = new double[2][2];
          matrix[1][0] = Cases.real;
          return matrix;
        });
    leaks("a record", () -> new Point(Cases.number, "p"));
    leaks("a record's text", () -> new Point(Cases.number, "p").toString());
    clean("a record's other part", () -> new Point(Cases.number, "p").name());
    leaks(
        "what a secret field reaches",
        () -> {
          byte[] alias = new byte[256];
          Cases.bytes = alias;
          return alias;
        });
  }

  private static void calls() {
    leaks("an argument", () -> second(1, Cases.number));
    clean("the argument beside it", () -> second(Cases.number, 1));
    leaks(
        "a captured value",
        () -> {
          int value = Cases.number;
          IntSupplier supplier = () -> value;
          return supplier.getAsInt();
        });
    leaks("a lambda's argument", () -> ((IntUnaryOperator) Math::abs).applyAsInt(Cases.number));
    clean(
        "a lambda that ignores it", () -> ((IntUnaryOperator) value -> 5).applyAsInt(Cases.number));
    leaks("an argument across a class's initializer", () -> Late.same(Cases.number));
    leaks(
        "a caught message",
        () -> {
          try {
            throw new IllegalStateException(Cases.text);
          } catch (IllegalStateException e) {
            return e.getMessage();
          }
        });
    leaks(
        "the JDK's message",
        () -> {
          try {
            return Integer.parseInt(Cases.text);
          } catch (NumberFormatException e) {
            return e.getMessage();
          }
        });
    leaks(
        "the JVM's message, slowly",
        () -> {
          try {
            return new int[1][Cases.number];
          } catch (ArrayIndexOutOfBoundsException e) {
            return e.getMessage();
          }
        });
    leaks(
        "another thread, slowly",
        () -> {
          Pair pair = new Pair();
          Thread thread = new Thread(() -> pair.held = Cases.text);
          thread.start();
          thread.join();
          return pair.held;
        });
    leaks("a first call", () -> kept = Cases.number);
    leaks("a later call", () -> kept);
  }

  private static void sharedObjects() {
    leaks("a cached box", () -> Integer.valueOf(Cases.number));
    clean("the same box", () -> Integer.valueOf(42));
    leaks("an interned string", () -> (Cases.text + "!").intern());
    clean(
        "the same string",
        () -> new String(new char[] {'s', 'w', 'o', 'r', 'd', 'f', 'i', 's', 'h', '!'}).intern());
    leaks("an enum constant", () -> TimeUnit.values()[Cases.number % 7]);
    clean("the same constant", () -> TimeUnit.values()[0].name());
    clean(
        "a literal that was secret",
        () -> {
          Card card = new Card();
          card.digits = "literal";
          return "literal";
        });
  }

  private static void declassifying() {
    clean("a declassified number", () -> Cases.released(Cases.wide));
    clean("a declassified string", () -> Cases.released(Cases.text));
    clean(
        "a declassified list",
        () ->
            Cases.released(
                new ArrayList<>(List.of(Cases.text, new Point(Cases.number, Cases.greek)))));
    clean("a declassified object of a secret class", () -> Cases.released(new Card()).digits);
    leaks(
        "the original of a declassified array",
        () -> {
          int[] array = array(8);
          int[] copy = Cases.released(array);
          return copy[2] == 0 ? copy : array;
        });
    leaks("a secret that was declassified", () -> Cases.text);
    clean("a declassified table with keys that hash by identity", LanguageCases::releasedTable);
    clean("a declassified direct buffer", LanguageCases::releasedBuffer);
  }

  private static Object releasedTable() {
    Set<Card> cards = new HashSet<>();
    for (int i = 0; i < 20; i++) {
      cards.add(new Card());
    }
    Set<Card> copy = Cases.released(cards);
    if (!copy.containsAll(new ArrayList<>(copy))) {
      throw new AssertionError("The copy has lost keys");
    }
    return copy.size();
  }

  /** A copy that shared the original's memory would be secret again after the last store. */
  private static Object releasedBuffer() {
    ByteBuffer original = ByteBuffer.allocateDirect(16).putInt(4, Cases.number).putInt(8, 99);
    ByteBuffer whole = Cases.released(original);
    IntBuffer view = Cases.released(original.position(4).slice().asIntBuffer());
    original.putInt(8, Cases.number + 57);
    if (whole.getInt(8) != 99 || view.get(1) != 99 || view.get(0) != whole.getInt(4)) {
      throw new AssertionError("The copy has other contents");
    }
    return whole.getInt(4) + whole.getInt(8) + view.get(1);
  }

  private static Pair pair() {
    Pair pair = new Pair();
    pair.left = Cases.number;
    pair.right = 7;
    return pair;
  }

  private static int[] array(int length) {
    int[] array = new int[length];
    array[2] = Cases.number;
    array[length - 2] = Cases.number;
    return array;
  }

  @SuppressWarnings("UnusedVariable")
  private static int second(int first, int second) {
    return second;
  }

  private static final class Late {
    static final int ZERO = Integer.parseInt("0");

    static int same(int value) {
      return value + ZERO;
    }
  }
}
