package dev.genet.internal.jvm;

import java.nio.charset.Charset;
import java.security.Provider;
import java.security.Security;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * Runs in the enclave's JDK, and prints a line for each algorithm and charset: its kind, its class
 * and its names. It must stay one class that needs only the JDK.
 */
public final class JdkProbe {
  static final String CHARSET = "Charset";

  private JdkProbe() {}

  public static void main(String[] arguments) {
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
  }

  private static void print(
      String kind, String className, String name, Collection<String> aliases) {
    System.out.println(String.join("\t", kind, className, name, String.join("\t", aliases)));
  }
}
