package com.example.flows;

import dev.genet.OutputBlockedException;
import java.util.Arrays;

public final class Main {
  private Main() {}

  /** Runs each case as often as each argument says. Those that are slow run less often. */
  public static void main(String[] arguments) throws Exception {
    Laboratory laboratory = new Laboratory();
    for (boolean secretly : new boolean[] {true, false}) {
      String name = secretly ? "tells a callback under a branch" : "clean callback";
      try {
        laboratory.ringIf(secretly, () -> System.out.println(name + ": rung"));
      } catch (OutputBlockedException e) {
        System.out.println(name + ": blocked");
      }
    }
    for (String rounds : arguments) {
      for (String name : laboratory.names()) {
        try {
          Object result =
              laboratory.run(
                  name,
                  Math.min(
                      Integer.parseInt(rounds), name.endsWith("slowly") ? 20 : Integer.MAX_VALUE));
          System.out.println(name + ": " + Arrays.deepToString(new Object[] {result}));
        } catch (OutputBlockedException e) {
          System.out.println(name + ": blocked");
        }
      }
    }
  }
}
