package dev.genet.internal.hadoop.wire;

/** The part of a job that an entry object plays. */
public enum Role {
  MAPPER,
  COMBINER,
  REDUCER
}
