package dev.genet.internal.attestation;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** Reads members that must be there, and throws {@link JsonParseException} if they are not. */
final class Json {
  private Json() {}

  static String text(JsonObject owner, String name) {
    return member(owner, name, JsonElement::isJsonPrimitive).getAsString();
  }

  static String hex(JsonObject owner, String name) {
    return text(owner, name).toLowerCase(Locale.ROOT);
  }

  static int number(JsonObject owner, String name) {
    return member(owner, name, JsonElement::isJsonPrimitive).getAsInt();
  }

  static JsonObject object(JsonObject owner, String name) {
    return member(owner, name, JsonElement::isJsonObject).getAsJsonObject();
  }

  static List<JsonElement> list(JsonObject owner, String name) {
    return member(owner, name, JsonElement::isJsonArray).getAsJsonArray().asList();
  }

  private static JsonElement member(JsonObject owner, String name, Predicate<JsonElement> kind) {
    JsonElement member = owner.get(name);
    if (member == null || !kind.test(member)) {
      throw new JsonParseException("it lacks " + name);
    }
    return member;
  }
}
