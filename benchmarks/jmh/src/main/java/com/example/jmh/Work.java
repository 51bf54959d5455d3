package com.example.jmh;

import com.example.benchmark.Callee;
import com.example.benchmark.Fft;
import com.example.benchmark.Keys;
import java.security.GeneralSecurityException;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The workloads of the paper's Table 7, in the enclave or as plain calls. */
@State(Scope.Thread)
public class Work {
  @Param({"true", "false"})
  public boolean inside;

  private final Callee callee = new Callee();
  private final byte[] kilobyte = new byte[1024];
  private final double[] signal = new Random(1).doubles(2 * 256).toArray();

  @SuppressWarnings("NullAway.Init")
  private Keys keys;

  @Setup
  public void prepare() throws GeneralSecurityException {
    keys = new Keys();
    callee.makeKeys();
  }

  @Benchmark
  public byte[] aes() throws GeneralSecurityException {
    return inside ? callee.encrypt(kilobyte) : keys.encrypt(kilobyte);
  }

  @Benchmark
  public byte[] rsa() throws GeneralSecurityException {
    return inside ? callee.sign(kilobyte) : keys.sign(kilobyte);
  }

  @Benchmark
  public double[] fft() {
    return inside ? callee.transform(signal) : Fft.of(signal);
  }
}
