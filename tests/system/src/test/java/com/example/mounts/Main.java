package com.example.mounts;

import dev.genet.EnclaveException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Each argument is a command and its words. Each prints one line, its result or its exception. */
public final class Main {
  private Main() {}

  public static void main(String[] commands) throws InterruptedException {
    for (String command : commands) {
      try {
        System.out.println(run(command.split(" ", -1)));
      } catch (IOException | EnclaveException e) {
        System.out.println(e);
      }
    }
  }

  private static Object run(String[] words) throws IOException, InterruptedException {
    return switch (words[0]) {
      case "seal" -> Files.write(Path.of(words[1]), Inside.seal(words[2]));
      case "unseal" -> Inside.unseal(Files.readAllBytes(Path.of(words[1])));
      case "wait" -> System.in.read();
      case "log" -> logForever(words[1]);
      default -> Inside.run(words);
    };
  }

  private static Object logForever(String file) throws IOException {
    while (true) {
      System.out.println(Inside.logOne(file));
    }
  }
}
