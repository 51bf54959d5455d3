package com.example.benchmark;

/** Radix 2, on pairs of real and imaginary parts. */
public final class Fft {
  private Fft() {}

  public static double[] of(double[] signal) {
    int points = signal.length / 2;
    double[] data = new double[signal.length];
    for (int i = 0; i < points; i++) {
      int mirrored = Integer.reverse(i) >>> (Integer.numberOfLeadingZeros(points) + 1);
      data[2 * i] = signal[2 * mirrored];
      data[2 * i + 1] = signal[2 * mirrored + 1];
    }
    for (int half = 1; half < points; half *= 2) {
      combine(data, half);
    }
    return data;
  }

  private static void combine(double[] data, int half) {
    double stepReal = Math.cos(Math.PI / half);
    double stepImaginary = -Math.sin(Math.PI / half);
    for (int start = 0; start < data.length / 2; start += 2 * half) {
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
}
