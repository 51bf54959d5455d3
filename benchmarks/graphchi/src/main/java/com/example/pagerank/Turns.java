package com.example.pagerank;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Has several {@link Contender}s run in turn, so that all meet the same load, and prints a line of
 * times for each round after the warm-up. Arguments: the rounds, and a shell command for each.
 */
public final class Turns {
  /** Tells a contender's answers from its errors, which Gramine writes to the same stream. */
  static final String ANSWER = "milliseconds: ";

  private static final int WARM_UP_ROUNDS = 2;

  private Turns() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    int rounds = Integer.parseInt(arguments[0]);
    List<Process> contenders = new ArrayList<>();
    for (String command : List.of(arguments).subList(1, arguments.length)) {
      contenders.add(
          new ProcessBuilder("sh", "-c", command)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start());
    }
    for (int round = -WARM_UP_ROUNDS; round < rounds; round++) {
      StringJoiner times = new StringJoiner(" ");
      for (Process contender : contenders) {
        times.add(runOnce(contender));
      }
      if (round >= 0) {
        System.out.println(times);
      }
    }
    for (Process contender : contenders) {
      contender.getOutputStream().close();
      contender.inputReader().lines().forEach(System.err::println);
      if (contender.waitFor() != 0) {
        throw new IOException("A contender failed with the status " + contender.exitValue());
      }
    }
  }

  private static String runOnce(Process contender) throws IOException {
    contender.getOutputStream().write('\n');
    contender.getOutputStream().flush();
    BufferedReader output = contender.inputReader();
    for (String line; (line = output.readLine()) != null; ) {
      if (line.startsWith(ANSWER)) {
        return line.substring(ANSWER.length());
      }
      System.err.println(line);
    }
    throw new IOException("A contender ended before it answered.");
  }
}
