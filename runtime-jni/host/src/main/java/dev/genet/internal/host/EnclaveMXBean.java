package dev.genet.internal.host;

/** What JMX shows of an enclave, over all its lives; docs/running.md explains each attribute. */
public interface EnclaveMXBean {
  boolean isAlive();

  String threadDump();

  long getCalls();

  long getRefusals();

  long getBlocks();

  long getFailures();

  long getRestarts();

  int getHandles();

  double getLatencyMeanMicros();

  double getLatencyMedianMicros();

  double getLatency99thMicros();
}
