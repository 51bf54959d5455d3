package dev.genet.internal.hadoop.host;

import dev.genet.internal.hadoop.wire.Batch;

/** What a {@link ChunkReader} gives as a value, for the enclave to find the records in. */
final class Chunk {
  final Batch.Form form;
  final byte[] bytes;
  final long offset;

  Chunk(Batch.Form form, byte[] bytes, long offset) {
    this.form = form;
    this.bytes = bytes;
    this.offset = offset;
  }
}
