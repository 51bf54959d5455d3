package dev.genet.internal.partitioner.report;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.output.StringBuilderWriter;

/** Something that writes itself as JSON. */
interface Json {
  void write(JsonWriter out) throws IOException;

  static String textOf(Json value) {
    StringBuilderWriter text = new StringBuilderWriter();
    try {
      value.write(new JsonWriter(text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
