package dev.genet.internal.partitioner.jdk;

import java.lang.reflect.Field;
import java.nio.charset.Charset;
import java.security.Provider;
import java.security.Security;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Runs in the enclave's JDK, and prints a line for each algorithm and charset: its kind, its class
 * and its names. Other lines have its languages and the constants of {@code Locale}. It must stay
 * one class that needs only the JDK.
 */
public final class JdkProbe {
  static final String CHARSET = "Charset";
  static final String LANGUAGES = "Languages";
  static final String LOCALE = "Locale";

  private JdkProbe() {}

  public static void main(String[] arguments) throws IllegalAccessException {
    for (Provider provider : Security.getProviders()) {
      Map<String, List<String>> aliases = new HashMap<>();
      for (String key : new TreeSet<>(provider.stringPropertyNames())) {
        String[] parts = key.split("\\.", 4);
        if (key.startsWith("Alg.Alias.")) {
          aliases
              .computeIfAbsent(
                  String.join(".", parts[2], provider.getProperty(key)), any -> new ArrayList<>())
              .add(parts[3]);
        }
      }
      for (Provider.Service service : provider.getServices()) {
        print(
            service.getType(),
            service.getClassName(),
            service.getAlgorithm(),
            aliases.getOrDefault(
                String.join(".", service.getType(), service.getAlgorithm()), List.of()));
      }
    }
    for (Charset charset : Charset.availableCharsets().values()) {
      print(
          CHARSET, charset.getClass().getName(), charset.name(), new TreeSet<>(charset.aliases()));
    }
    Set<String> languages = new TreeSet<>();
    for (Locale locale : Locale.getAvailableLocales()) {
      languages.add(locale.getLanguage());
    }
    print(LANGUAGES, String.join("\t", languages));
    for (Field field : Locale.class.getFields()) {
      if (field.get(null) instanceof Locale constant) {
        print(LOCALE, field.getName(), constant.toLanguageTag());
      }
    }
  }

  private static void print(
      String kind, String className, String name, Collection<String> aliases) {
    // Providers that make their own instances may write a nested class with a dot.
    String internal = className.replaceFirst("(\\.[A-Z]\\w*)\\.", "$1\\$").replace('.', '/');
    List<String> parts = new ArrayList<>(List.of(kind, internal, name));
    parts.addAll(aliases);
    print(parts.toArray(new String[0]));
  }

  private static void print(String... parts) {
    System.out.println(String.join("\t", parts));
  }
}
