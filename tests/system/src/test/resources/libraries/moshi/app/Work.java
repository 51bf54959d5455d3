package app;

import com.squareup.moshi.*;
import java.util.*;

public class Work {
  enum State { PAID, OPEN }
  static class Order { UUID id; State state; @Json(name = "to") String payee; }
  static class Ids {
    @ToJson String write(UUID id) { return id.toString(); }
    @FromJson UUID read(String id) { return UUID.fromString(id); }
  }

  public static String run() throws Exception {
    JsonAdapter<List<Order>> orders = new Moshi.Builder().add(new Ids()).build()
        .adapter(Types.newParameterizedType(List.class, Order.class));
    return orders.toJson(orders.fromJson("[{\"id\":\"0-0-0-0-1\",\"state\":\"PAID\",\"to\":\"ann\"}]"));
  }
}
