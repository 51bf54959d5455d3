package com.example.ordinary;

import java.lang.invoke.MethodHandles;
import java.nio.charset.Charset;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import javax.crypto.Cipher;

/** Asks for parts of the JDK by names that come from the host, and swallows what it can. */
public final class ByName {
  private ByName() {}

  /** Takes pairs of a kind and a name. */
  static List<Object> useAll(String[] arguments) {
    List<Object> results = new ArrayList<>();
    for (int i = 0; i < arguments.length; i += 2) {
      results.add(use(arguments[i], arguments[i + 1]));
    }
    return results;
  }

  private static String use(String kind, String name) {
    if (kind.endsWith("-once")) {
      return Inside.use(kind, name);
    }
    // The second time shows whether the JDK remembered a fall-back.
    String first;
    try {
      first = Inside.use(kind, name);
    } catch (RuntimeException e) {
      first = "";
    }
    return first + Inside.use(kind, name);
  }

  public static final class Inside {
    private Inside() {}

    static String use(String kind, String name) {
      try {
        return switch (kind) {
          case "cipher" -> Cipher.getInstance(name).getProvider().getName();
          case "keys" ->
              KeyPairGenerator.getInstance(name).generateKeyPair().getPublic().getAlgorithm();
          case "charset" -> Arrays.toString("é".getBytes(name));
          case "locale" -> String.format(Locale.forLanguageTag(name), "%,.2f", 1234.5);
          case "zone" ->
              Instant.EPOCH.atZone(ZoneId.of(name))
                  + " "
                  + TimeZone.getTimeZone(name).getRawOffset();
          case "print" -> {
            System.out.println(name.replace('e', 'é'));
            yield "";
          }
          case "define-once" ->
              MethodHandles.lookup()
                  .defineClass(Base64.getDecoder().decode(name))
                  .getConstructor()
                  .newInstance()
                  .toString();
          case "class" -> Class.forName(name).getName();
          default ->
              Locale.getDefault()
                  + " "
                  + TimeZone.getDefault().getID()
                  + " "
                  + Charset.defaultCharset()
                  + String.format(" %,.1f", 1234.5);
        };
      } catch (Exception e) {
        return "swallowed";
      }
    }
  }
}
