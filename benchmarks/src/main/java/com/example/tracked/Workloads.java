package com.example.tracked;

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
            default -> transform();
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

  /** Radix 2, in place, on pairs of real and imaginary parts. */
  private double[] transform() {
    double[] data = new double[2 * POINTS];
    for (int i = 0; i < POINTS; i++) {
      int mirrored = Integer.reverse(i) >>> (Integer.numberOfLeadingZeros(POINTS) + 1);
      data[2 * i] = signal[2 * mirrored];
      data[2 * i + 1] = signal[2 * mirrored + 1];
    }
    for (int half = 1; half < POINTS; half *= 2) {
      combine(data, half);
    }
    return data;
  }

  private static void combine(double[] data, int half) {
    double stepReal = Math.cos(Math.PI / half);
    double stepImaginary = -Math.sin(Math.PI / half);
    for (int start = 0; start < POINTS; start += 2 * half) {
      double real = 1;
      double imaginary = 0;
      for (int i = 2 * start; i < 2 * (start + half); i += 2) {
        int j = i + 2 * half;
        double turnedReal = data[j] * real - data[j + 1] * imaginary;
        double turnedImaginary = data[j] * imaginary + data[j + 1] * real;
        data[j] = data[i] - turnedReal;
        data[j + 1] = data[i + 1] - turnedImaginary;
        data[i] += turnedReal;
        data[i + 1] += turnedImaginary;
        double next = real * stepReal - imaginary * stepImaginary;
        imaginary = real * stepImaginary + imaginary * stepReal;
        real = next;
      }
    }
  }

  /** Keeps the compiler from dropping the work. */
  static final class Results {
    static volatile Object last = 0;

    private Results() {}
  }
}
