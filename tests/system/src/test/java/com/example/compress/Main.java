package com.example.compress;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** Compresses in several formats. Zstandard unpacks a JNI library from its JAR. */
public final class Main {
  private Main() {}

  static final class Job {
    byte[] compress(String format, byte[] data) throws IOException {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (OutputStream out =
          new CompressorStreamFactory().createCompressorOutputStream(format, bytes)) {
        out.write(data);
      }
      return bytes.toByteArray();
    }

    byte[] expand(byte[] data) throws IOException {
      return new CompressorStreamFactory()
          .createCompressorInputStream(new ByteArrayInputStream(data))
          .readAllBytes();
    }
  }

  public static void main(String[] arguments) throws IOException {
    byte[] data =
        IntStream.range(0, 3000)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining())
            .getBytes(UTF_8);
    Job job = new Job();
    for (String format : List.of("gz", "bzip2", "xz", "snappy-framed", "lz4-framed", "zstd")) {
      byte[] packed = job.compress(format, data);
      System.out.println(
          format + " " + Arrays.hashCode(packed) + " " + Arrays.equals(job.expand(packed), data));
    }
  }
}
