package com.example.okio;

import java.io.IOException;
import java.util.List;
import okio.Buffer;
import okio.BufferedSink;
import okio.ByteString;
import okio.GzipSink;
import okio.GzipSource;
import okio.Okio;

/** Uses Okio, which is written in Kotlin, and passes its values both ways. */
public final class Main {
  private Main() {}

  static final class Job {
    ByteString pack(ByteString data, Buffer into) throws IOException {
      try (BufferedSink sink = Okio.buffer(new GzipSink(into))) {
        sink.write(data).writeUtf8("!");
      }
      return data.sha256();
    }

    kotlin.Pair<String, List<String>> split(String text) {
      return new kotlin.Pair<>(
          kotlin.text.StringsKt.trimIndent(text), kotlin.text.StringsKt.lines(text));
    }
  }

  public static void main(String[] arguments) throws IOException {
    Buffer packed = new Buffer().writeUtf8("header");
    System.out.println(new Job().pack(ByteString.encodeUtf8("é".repeat(9)), packed).hex());
    System.out.println(packed.readUtf8(6) + Okio.buffer(new GzipSource(packed)).readUtf8());
    System.out.println(new Job().split("  a\n  b"));
  }
}
