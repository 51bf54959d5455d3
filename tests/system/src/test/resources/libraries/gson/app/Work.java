package app;

import com.google.gson.*;
import com.google.gson.annotations.SerializedName;
import com.google.gson.reflect.TypeToken;
import java.util.*;

public class Work {
  enum State { @SerializedName("paid") PAID, OPEN }
  static class Limit { int most; String unit = "EUR"; }
  static class Order { @SerializedName("to") String payee; State state; Map<String, Limit> limits; }
  record Receipt(int number, List<Order> orders) {}

  public static String run() throws Exception {
    Gson gson = new GsonBuilder().serializeNulls().create();
    List<Order> orders = gson.fromJson(
        "[{'to':'ann','state':'paid','limits':{'daily':{'most':5}}}]", new TypeToken<List<Order>>() {}.getType());
    return gson.toJson(Map.of("receipt", new Receipt(7, orders)));
  }
}
