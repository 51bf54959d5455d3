package dev.genet.internal.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URL;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The originals of the classes that the integrations of this Genet put in an enclave. */
final class Integrations {
  private static final String FILE = "META-INF/genet/integration.txt";
  private static final Pattern RENAMING =
      Pattern.compile("(?m)^(alias|replace)\\s+(\\S+)\\s+(\\S+)");
  private static final Pattern REPLACING_METHODS =
      Pattern.compile("(?m)^replace-methods\\s+(\\S+)");
  private static final ClassLoader LOADER = Integrations.class.getClassLoader();

  /** From the name in an integration's JAR to that in the enclave, with slashes. */
  private final Map<String, String> renamed = new HashMap<>();

  private final Map<String, String> standIns = new HashMap<>();
  private final Set<String> replacingMethods = new HashSet<>();

  Integrations(Enclave enclave) throws IOException {
    Set<String> names = enclave.programClasses().map(ClassFile::name).collect(Collectors.toSet());
    for (URL file : LOADER.resources(FILE).toList()) {
      String text = IOUtils.toString(file, UTF_8);
      REPLACING_METHODS
          .matcher(text)
          .results()
          .forEach(line -> replacingMethods.add(line.group(1)));
      for (MatchResult line : RENAMING.matcher(text).results().toList()) {
        String first = line.group(2);
        String second = line.group(3);
        if (line.group(1).equals("replace")) {
          standIns.put(first, second);
          renamed.put(second.replace('.', '/'), first.replace('.', '/'));
        } else if (names.stream().noneMatch(name -> name.startsWith(first))) {
          renamed.put(first.replace('.', '/'), second.replace('.', '/'));
        }
      }
    }
  }

  boolean replaces(String name) {
    return standIns.containsKey(name);
  }

  /**
   * Whether the method only passes its object and arguments to an integration's method of its name.
   */
  boolean replaces(Member method, Listing code) {
    String twin =
        "."
            + method.name()
            + "(L"
            + method.owner().replace('.', '/')
            + ";"
            + method.descriptor().substring(1);
    return replacingMethods.stream()
        .anyMatch(owner -> code.onlyForwardsTo("invokestatic " + owner + twin));
  }

  @Nullable ClassFile originalOf(String name) throws IOException {
    String own = standIns.getOrDefault(name, name);
    URL file =
        own.startsWith("dev.genet.") ? LOADER.getResource(own.replace('.', '/') + ".class") : null;
    return file == null
        ? null
        : ClassFile.parseRenamed(IOUtils.toByteArray(file), renamed, UnaryOperator.identity());
  }
}
