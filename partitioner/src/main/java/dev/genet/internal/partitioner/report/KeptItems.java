package dev.genet.internal.partitioner.report;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.Map;

/**
 * Each kept class and member with its reason. It is most of a report, so it is made JSON once, for
 * both files.
 */
public record KeptItems(String json) {
  static KeptItems of(ReasonForest<?> application, JdkChapter jdk, Map<String, Why> demands) {
    return new KeptItems(Json.textOf(out -> write(out, application, jdk, demands)));
  }

  private static void write(
      JsonWriter out, ReasonForest<?> application, JdkChapter jdk, Map<String, Why> demands)
      throws IOException {
    EdgeKinds kinds = new EdgeKinds();
    application.write(out.beginObject().name("application"), kinds);
    out.name("jdk").jsonValue(jdk.items()).name("demands").beginArray();
    for (JdkChapter.Demanded item : jdk.demanded()) {
      Why why = demands.get(item.name());
      if (why != null) {
        out.beginArray().value(item.number()).value(kinds.numberOf(why.kind()));
        (why.by() == null ? out : out.value(why.by())).endArray();
      }
    }
    out.endArray().name("reasons").beginArray();
    for (String kind : kinds.all()) {
      out.value(kind);
    }
    out.endArray().endObject();
  }
}
