package dev.genet.internal.partitioner.report;

import com.google.gson.stream.JsonWriter;
import dev.genet.internal.model.plan.Cause;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * Each kept class and member with its reason. It is most of a report, so it is made JSON once, for
 * both files. docs/formats.md has the layout.
 */
public record KeptItems(String json) {
  static KeptItems of(KeptGraph graph) {
    return new KeptItems(Json.textOf(out -> write(out, graph)));
  }

  private static void write(JsonWriter out, KeptGraph graph) throws IOException {
    // The plain causes come first, and have the same numbers in each report.
    Map<String, Integer> kinds = new LinkedHashMap<>();
    Arrays.stream(Cause.values()).forEach(cause -> kinds.put(cause.toString(), kinds.size()));
    int firstOfJdk = (int) graph.nodes.stream().filter(node -> !node.isOfJdk).count();
    write(out.beginObject().name("application"), graph.nodes.subList(0, firstOfJdk), kinds);
    write(out.name("jdk"), graph.nodes.subList(firstOfJdk, graph.nodes.size()), kinds);
    out.name("demands").beginArray().endArray().name("reasons").beginArray();
    for (String kind : kinds.keySet()) {
      out.value(kind);
    }
    out.endArray().endObject();
  }

  private static void write(JsonWriter out, List<KeptGraph.Node> nodes, Map<String, Integer> kinds)
      throws IOException {
    out.beginArray();
    String open = null;
    for (KeptGraph.Node node : nodes) {
      String type = StringUtils.substringBefore(node.name, '#');
      if (!type.equals(open)) {
        (open == null ? out : out.endArray()).beginArray().value(type);
        open = type;
      }
      int kind = kinds.computeIfAbsent(node.reason().kind(), any -> kinds.size());
      out.beginArray().value(node.name.substring(type.length())).value(kind);
      KeptGraph.Node by = node.reason().from();
      if (by != null && by.isOfJdk == node.isOfJdk) {
        out.value(by.number - nodes.get(0).number);
      } else if (by != null) {
        out.value(by.name).value(by.number);
      }
      out.endArray();
    }
    (open == null ? out : out.endArray()).endArray();
  }
}
