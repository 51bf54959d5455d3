package com.example.jackson;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.math.BigDecimal;
import java.util.List;

/** Maps JSON to beans and back with Jackson. */
public final class Main {
  private Main() {}

  public static final class Order {
    @JsonProperty("order_id")
    public long id;

    public List<Line> lines;
    private String note;

    public String getNote() {
      return note;
    }

    public void setNote(String note) {
      this.note = note;
    }
  }

  public record Line(String product, BigDecimal price) {}

  static final class Job {
    private final ObjectMapper mapper =
        JsonMapper.builder().enable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY).build();

    String roundTrip(String json) throws JsonProcessingException {
      return mapper.writeValueAsString(mapper.readValue(json, new TypeReference<List<Order>>() {}));
    }

    JsonNode tree(String json) throws JsonProcessingException {
      return mapper.readTree(json);
    }
  }

  public static void main(String[] arguments) throws JsonProcessingException {
    Job job = new Job();
    System.out.println(
        job.roundTrip(
            "[{\"order_id\":7,\"note\":\"n\",\"lines\":[{\"product\":\"tea\",\"price\":1.50}]}]"));
    System.out.println(job.tree("{\"a\":[1,2.5,null,true]}").toPrettyString());
    for (String bad : List.of("[{", "[{\"unknown\":1}]", "[{\"order_id\":\"x\"}]")) {
      try {
        job.roundTrip(bad);
      } catch (JsonProcessingException e) {
        System.out.println(
            e.getClass() + " " + e.getOriginalMessage() + " " + e.getLocation().getColumnNr());
      }
    }
  }
}
