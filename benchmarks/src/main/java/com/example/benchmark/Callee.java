package com.example.benchmark;

import java.security.GeneralSecurityException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The entry class. */
public final class Callee {
  private @Nullable Keys keys;
  private byte[] kept = {};

  public void empty() {}

  public void repeat(Runnable callback, int times) {
    for (int i = 0; i < times; i++) {
      callback.run();
    }
  }

  public int lines(Order order) {
    return order.lines.size();
  }

  /** Returns the array of the call before: this call's own would cross back as a mere number. */
  public byte[] swap(byte[] bytes) {
    byte[] earlier = kept;
    kept = bytes;
    return earlier;
  }

  public void makeKeys() throws GeneralSecurityException {
    keys = new Keys();
  }

  public byte[] encrypt(byte[] plaintext) throws GeneralSecurityException {
    return Objects.requireNonNull(keys).encrypt(plaintext);
  }

  public byte[] sign(byte[] message) throws GeneralSecurityException {
    return Objects.requireNonNull(keys).sign(message);
  }

  public double[] transform(double[] signal) {
    return Fft.of(signal);
  }
}
