package com.example.hadoop;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.CompressorStream;
import org.apache.hadoop.io.compress.DefaultCodec;

/** A codec for the map's output that keeps a copy of all that is shuffled. */
public final class ShuffleCopy extends DefaultCodec {
  @Override
  public CompressionOutputStream createOutputStream(OutputStream out, Compressor compressor) {
    return new CompressorStream(out, compressor) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        append(getConf().get("shuffle.copy"), bytes, offset, length);
        super.write(bytes, offset, length);
      }
    };
  }

  private static synchronized void append(String file, byte[] bytes, int offset, int length)
      throws IOException {
    try (OutputStream copy = new FileOutputStream(file, true)) {
      copy.write(bytes, offset, length);
    }
  }
}
