package dev.genet.internal.partitioner.report;

import com.google.gson.stream.JsonWriter;
import dev.genet.internal.model.plan.Cause;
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
    out.beginObject().name("reasons").beginArray();
    for (Cause cause : Cause.values()) {
      out.value(cause.toString());
    }
    application.write(out.endArray().name("application"));
    out.name("jdk").jsonValue(jdk.items()).name("demands").beginArray();
    for (JdkChapter.Demanded item : jdk.demanded()) {
      Why why = demands.get(item.name());
      if (why != null) {
        out.beginArray().value(item.number()).value(why.cause().ordinal());
        (why.by() == null ? out : out.value(why.by())).endArray();
      }
    }
    out.endArray().endObject();
  }
}
