package com.example.pagerank.enclave;

/** The entry class of the batch boundary. An instance serves one run. */
public final class BatchRanker {
  private final EncryptedUpdates updates = new EncryptedUpdates();

  /** Returns two cells for each vertex: its rank, and the share for its out-edges. */
  public byte[] update(Batch batch) {
    return updates.apply(batch);
  }

  public byte[] keyForOwner() {
    return updates.key.wrapForOwner();
  }
}
