package com.example.gson;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import java.util.Map;

/** Maps JSON to classes whose fields no code names, with Gson. */
@SuppressWarnings("unused")
public final class Main {
  private Main() {}

  enum Role {
    @SerializedName("root")
    ADMIN
  }

  static final class Address {
    String city;

    Address(String city) {
      this.city = city;
    }
  }

  static final class User {
    String name;
    Role role;
    Map<String, Address> addresses;
  }

  static final class Job {
    String roundTrip(String json) {
      Gson gson = new Gson();
      return gson.toJson(gson.fromJson(json, User.class));
    }
  }

  public static void main(String[] arguments) {
    System.out.println(
        new Job().roundTrip("{name:'a',role:'root',addresses:{home:{city:'Oslo'}}}"));
    try {
      new Job().roundTrip("{name:[}");
    } catch (JsonParseException e) {
      System.out.println(e);
    }
  }
}
