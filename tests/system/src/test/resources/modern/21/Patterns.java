import java.util.*;

/** Pattern switches and record patterns. */
public class Patterns {
  sealed interface Shape permits Circle, Pair, Unit {}
  record Circle(double radius) implements Shape {}
  record Pair<T>(Shape left, T right) implements Shape {}
  enum Unit implements Shape { SMALL, LARGE }
  record Faulty(int value) {
    @Override public int value() { throw new IllegalStateException("no value"); }
  }

  static class Inside {
    String describe(Object any) {
      return switch (any) {
        case null -> "nothing";
        case Circle(double radius) when radius > 1 -> "wide " + radius;
        case Pair(Circle(var radius), String text) -> text + radius;
        case Pair(Shape left, Object right) -> describe(left) + ", " + describe(right);
        case Unit.SMALL -> "small";
        case Shape other -> other.toString();
        case int[] numbers -> "ints " + numbers.length;
        case Integer number when number < 0 -> "negative";
        default -> any.getClass().getSimpleName();
      };
    }

    String ofConstants(Unit unit, String text) {
      return switch (unit) { case SMALL -> "s"; case Unit other when text.isEmpty() -> "e"; default -> "l"; }
          + switch (text) { case "a" -> 1; case String other when other.length() > 2 -> 2; default -> 3; };
    }

    int open(Object any) {
      return any instanceof Faulty(int value) ? value : -1;
    }
  }

  public static void main(String[] arguments) {
    Inside inside = new Inside();
    Object[] all = {null, new Circle(2), new Circle(1), new Pair<>(new Circle(3), "r"),
        new Pair<>(Unit.SMALL, Unit.LARGE), new int[2], -1, 1L};
    for (Object any : all) System.out.println(inside.describe(any));
    System.out.println(inside.ofConstants(Unit.LARGE, "") + inside.ofConstants(Unit.SMALL, "long"));
    try {
      inside.open(new Faulty(1));
    } catch (MatchException e) {
      System.out.println(e + " " + e.getCause());
    }
  }
}
