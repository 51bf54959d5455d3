package app;

import kotlinx.serialization.SerializersKt;
import kotlinx.serialization.json.*;

public class Work {
  public static String run() throws Exception {
    var orders = Json.Default.parseToJsonElement("{\"to\":\"ann\",\"cents\":[4,5]}");
    return Json.Default.encodeToString(SerializersKt.serializer(JsonObject.class), orders);
  }
}
