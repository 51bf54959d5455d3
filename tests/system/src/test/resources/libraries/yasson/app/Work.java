package app;

import jakarta.json.bind.*;
import java.time.LocalDate;
import java.util.List;

public class Work {
  public static class Line { public int cents; }
  public static class Order { public LocalDate due; public List<Line> lines; }

  public static String run() throws Exception {
    try (Jsonb json = JsonbBuilder.create()) {
      return json.toJson(json.fromJson("{\"due\":\"2030-01-02\",\"lines\":[{\"cents\":5}]}", Order.class));
    }
  }
}
