package com.example.grep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;

/** Prints a made-up log of logins, the same each time. Its argument is the size in megabytes. */
public final class AuthenticationLog {
  private static final List<String> ACCOUNTS =
      List.of("root", "admin", "backup", "deploy", "oracle", "postgres", "guest", "test");
  private static final int FAILURES_IN_HUNDRED = 10;

  private AuthenticationLog() {}

  public static void main(String[] arguments) throws IOException {
    long size = Long.parseLong(arguments[0]) << 20;
    SplittableRandom random = new SplittableRandom(1);
    Instant time = Instant.parse("2026-01-01T00:00:00Z");
    Writer out = new BufferedWriter(new OutputStreamWriter(System.out, UTF_8));
    for (long written = 0; written < size; ) {
      time = time.plusSeconds(random.nextInt(3));
      String line =
          time
              + " gateway sshd["
              + random.nextInt(1000, 32768)
              + "]: "
              + (random.nextInt(100) < FAILURES_IN_HUNDRED ? "Failed" : "Accepted")
              + " password for "
              + ACCOUNTS.get(random.nextInt(1 + random.nextInt(ACCOUNTS.size())))
              + " from 192.0.2."
              + random.nextInt(1, 255)
              + " port "
              + random.nextInt(1024, 65536)
              + " ssh2\n";
      out.write(line);
      written += line.length();
    }
    out.flush();
  }
}
