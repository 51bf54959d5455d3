package com.example.flows;

import static com.example.flows.Cases.clean;
import static com.example.flows.Cases.tells;

import java.util.ArrayList;
import java.util.List;

/** The implicit flows. */
final class BranchCases {
  private static int counter;

  private BranchCases() {}

  static void add() {
    tells("a conditional", () -> Cases.number > 5 ? "high" : "low");
    tells(
        "an assignment under a branch",
        () -> {
          int result = 0;
          if (Cases.flag) {
            result = 1;
          }
          return result;
        });
    tells(
        "a variable that was not assigned",
        () -> {
          int result = 0;
          if (!Cases.flag) {
            result = 1;
          }
          return result;
        });
    tells(
        "a loop's count",
        () -> {
          int count = 0;
          while (count < Cases.number) {
            count++;
          }
          return count;
        });
    tells(
        "a switch",
        () ->
            switch (Cases.number) {
              case 1 -> "one";
              case 42 -> "many";
              default -> "other";
            });
    tells(
        "an early return",
        () -> {
          if (Cases.flag) {
            return 1;
          }
          return 2;
        });
    tells(
        "a callee's write",
        () -> {
          counter = 0;
          if (Cases.flag) {
            count();
          }
          return counter;
        });
    tells(
        "a list that grew under a branch",
        () -> {
          List<String> list = new ArrayList<>();
          if (Cases.flag) {
            list.add("x");
          }
          return list.size();
        });
    tells(
        "an element written under a branch",
        () -> {
          int[] array = new int[2];
          if (Cases.flag) {
            array[1] = 1;
          }
          return array;
        });
    tells(
        "a handler",
        () -> {
          try {
            refuse();
            return 1;
          } catch (IllegalStateException e) {
            return 2;
          }
        });
    clean(
        "what follows the join",
        () -> {
          if (Cases.flag) {
            count();
          }
          counter = 5;
          return counter;
        });
    clean(
        "what follows a loop",
        () -> {
          for (int i = 0; i < Cases.number; i++) {
            count();
          }
          return "done";
        });
    clean(
        "what a branch first linked",
        () -> {
          if (Cases.flag) {
            counter = describe(1).length();
          }
          return describe(2);
        });
  }

  private static void count() {
    counter++;
  }

  private static void refuse() {
    if (Cases.flag) {
      throw new IllegalStateException();
    }
  }

  private static String describe(int value) {
    return "value " + value + List.of(value).stream().map(String::valueOf).findAny().orElseThrow();
  }
}
