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
    switch (words[0]) {
      case "seal":
        return Files.write(Path.of(words[1]), Inside.seal(words[2]));
      case "unseal":
        return Inside.unseal(Files.readAllBytes(Path.of(words[1])));
      case "wait":
        return System.in.read();
      case "log":
        while (true) {
          System.out.println(Inside.logOne(words[1]));
        }
      default:
        return Inside.run(words);
    }
  }
}
