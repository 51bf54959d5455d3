package com.example.tracked;

import com.example.benchmark.Fft;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The entry class. Its fields are secret, so each workload computes on secrets throughout. */
public final class Workloads {
  private static final Pattern FAILURE = Pattern.compile("Failed password for (\\w+) from [0-9.]+");
  private static final int POINTS = 1 << 14;

  private final PrivateKey key;
  private final String log;
  private final double[] signal = new Random(1).doubles(2 * POINTS).toArray();

  public Workloads() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    key = generator.generateKeyPair().getPrivate();
    StringBuilder lines = new StringBuilder();
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      lines
          .append(random.nextInt(4) == 0 ? "sshd: Failed" : "sshd: Accepted")
          .append(" password for user")
          .append(random.nextInt(99))
          .append(" from 192.0.2.")
          .append(random.nextInt(256))
          .append(" port 22\n");
    }
    log = lines.toString();
  }

  /** Returns the nanoseconds of one run, as the mean of those that fit in the time. */
  public long time(String workload, long nanos) throws GeneralSecurityException {
    long start = System.nanoTime();
    long runs = 0;
    for (; System.nanoTime() - start < nanos; runs++) {
      Results.last =
          switch (workload) {
            case "rsa" -> sign();
            case "regex" -> search();
            default -> Fft.of(signal);
          };
    }
    return (System.nanoTime() - start) / runs;
  }

  private byte[] sign() throws GeneralSecurityException {
    Signature signature = Signature.getInstance("SHA256withRSA");
    signature.initSign(key);
    signature.update(new byte[64]);
    return signature.sign();
  }

  private int search() {
    int letters = 0;
    for (Matcher match = FAILURE.matcher(log); match.find(); ) {
      letters += match.group(1).length();
    }
    return letters;
  }

  /** Keeps the compiler from dropping the work. */
  static final class Results {
    static volatile Object last = 0;

    private Results() {}
  }
}
