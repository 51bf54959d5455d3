package dev.genet.internal.partitioner.report;

import com.google.gson.FormattingStyle;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;

/** Writes the records of a report as JSON, with their components' names as keys. */
final class ReportJson {
  private static final Gson GSON =
      new GsonBuilder()
          .disableHtmlEscaping()
          .registerTypeAdapter(KeptItems.class, new Verbatim())
          .create();

  private ReportJson() {}

  static String compact(Object value) {
    return written(value, FormattingStyle.COMPACT);
  }

  static String indented(Object value) {
    return written(value, FormattingStyle.PRETTY) + "\n";
  }

  private static String written(Object value, FormattingStyle style) {
    return Json.textOf(
        out -> {
          out.setFormattingStyle(style);
          GSON.toJson(value, value.getClass(), out);
        });
  }

  private static final class Verbatim extends TypeAdapter<KeptItems> {
    @Override
    public void write(JsonWriter out, KeptItems kept) throws IOException {
      out.jsonValue(kept.json());
    }

    @Override
    public KeptItems read(JsonReader in) {
      throw new UnsupportedOperationException();
    }
  }
}
