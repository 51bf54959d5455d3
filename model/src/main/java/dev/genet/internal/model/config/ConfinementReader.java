package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.Spelling;
import dev.genet.internal.shield.KeyFile;
import dev.genet.internal.wire.Backend;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code Backend}, {@code Version} and {@code Mount}. */
final class ConfinementReader {
  private static final int MOST_MOUNTS = 64;
  private static final Map<String, Mount.Type> ONLY_FOR =
      Map.of(
          "readOnly",
          Mount.Type.PLAIN,
          "from",
          Mount.Type.TRUSTED,
          "key",
          Mount.Type.ENCRYPTED,
          "formerKey",
          Mount.Type.ENCRYPTED,
          "formerlySealed",
          Mount.Type.ENCRYPTED);

  /** What glibc takes libraries or their names from, and the folders above. */
  private static final Pattern READ_BY_THE_LOADER =
      Pattern.compile(
          "/etc(/(ld\\.so\\.(preload|cache)|nsswitch\\.conf))?|/usr(/local)?"
              + "|(/usr(/local)?)?/lib(64|/(x86_64|aarch64)-linux-gnu)?"
              + "(/(glibc-hwcaps|gconv|[^/]*\\.so(\\.[^/]*)?)(/.*)?)?");

  private final Path file;
  private final Diagnostics diagnostics;
  private final BoundaryRules boundary;
  private final List<Mount> mounts = new ArrayList<>();

  ConfinementReader(Path file, Diagnostics diagnostics, BoundaryRules boundary) {
    this.file = file;
    this.diagnostics = diagnostics;
    this.boundary = boundary;
  }

  Confinement read(List<Rule> rules) {
    named(RuleKind.MOUNT, rules).forEach(this::readMount);
    Rule backend = named(RuleKind.BACKEND, rules).findAny().orElse(RuleKind.BACKEND.absent());
    Rule version = named(RuleKind.VERSION, rules).findAny().orElse(RuleKind.VERSION.absent());
    if (!version.text().isEmpty()) {
      refuse(
          version,
          "<Version> takes no text. Write <Version product=\"1\" security=\"1\"/>. [GEN104]");
    }
    Backend chosen =
        backend.text().isEmpty()
            ? null
            : choice(backend, "<Backend>", backend.text(), Backend.values());
    int security = number(version, "security");
    int oldest = number(version, "oldest");
    if (oldest > security) {
      refuse(
          version,
          "oldest=\"%d\" would refuse this version's own data. Give at most its security version, %d. [GEN121]"
              .formatted(oldest, security));
    }
    return new Confinement(
        chosen == null ? Backend.PROCESS : chosen,
        new Quantities(backend, diagnostics).flag("insecurePartialJail"),
        number(version, "product"),
        security,
        oldest,
        mounts.stream().sorted(Comparator.comparing(Mount::path)).toList());
  }

  private static Stream<Rule> named(RuleKind kind, List<Rule> rules) {
    return rules.stream().filter(rule -> rule.is(kind));
  }

  private void readMount(Rule rule) {
    String word = rule.attributes().get("type");
    if (word == null) {
      refuse(
          rule, "<Mount> needs a type. Add type=\"trusted\", \"encrypted\" or \"plain\". [GEN123]");
      return;
    }
    Mount.Type type = choice(rule, "The type", word, Mount.Type.values());
    Path path = pathIn(rule);
    if (type == null || path == null) {
      return;
    }
    for (String attribute : rule.attributes().keySet()) {
      Mount.Type owner = ONLY_FOR.getOrDefault(attribute, type);
      if (owner != type) {
        refuse(
            rule,
            attribute + " is only for a mount of the type " + owner + ". Remove it. [GEN123]");
      }
    }
    add(
        rule,
        new Mount(
            type,
            path,
            new Quantities(rule, diagnostics).flag("readOnly"),
            type == Mount.Type.ENCRYPTED ? keyIn(rule) : null,
            type == Mount.Type.ENCRYPTED ? formerKeyIn(rule) : null,
            type == Mount.Type.TRUSTED ? sourceOf(rule) : null));
  }

  private @Nullable Path pathIn(Rule rule) {
    if (rule.text().isEmpty() || rule.text().matches("(?s)~.*|.*(\\p{Cntrl}|\\$\\{|\\*).*")) {
      refuse(
          rule,
          "<Mount> needs one path, without ~, * or variables. Write it out in full. [GEN123]");
      return null;
    }
    Path path = Path.of(rule.text()).normalize();
    if (path.startsWith("..")) {
      refuse(rule, path + " is above the working directory. Give its absolute path. [GEN123]");
      return null;
    }
    if (path.toString().matches("/((dev|proc|sys|genet)(/.*)?)?")) {
      refuse(rule, path + " belongs to the enclave's own system. Mount a folder of data. [GEN123]");
      return null;
    }
    if (READ_BY_THE_LOADER.matcher(path.toString()).matches()) {
      refuse(
          rule,
          path
              + " would let the host choose the enclave's code, since its loader reads there. Mount"
              + " only the folder that has the data, such as /etc/acme. [GEN122]");
      return null;
    }
    return path;
  }

  private @Nullable String keyIn(Rule rule) {
    String key = rule.attributes().get("key");
    if (key != null && !key.matches(KeyFile.NAME)) {
      refuse(
          rule,
          "key=\"" + key + "\" is not usable. Give the name of a key in the key file. [GEN104]");
    } else if (key != null && boundary.owner() == null && boundary.insecureKeyFile() == null) {
      refuse(
          rule,
          "Nothing provides the key "
              + key
              + ". Add <Owner>, or remove the attribute to seal the mount to one machine. [GEN120]");
    }
    return key;
  }

  private @Nullable String formerKeyIn(Rule rule) {
    String key = rule.attributes().get("key");
    String former = rule.attributes().get("formerKey");
    boolean wasSealed = new Quantities(rule, diagnostics).flag("formerlySealed");
    if (former == null && !wasSealed) {
      return null;
    }
    if (key == null
        || (former != null && (wasSealed || former.equals(key) || !former.matches(KeyFile.NAME)))) {
      refuse(
          rule,
          "A mount moves to the key that key=\"...\" names. Give that, and either formerKey with the name of another key, or formerlySealed=\"true\". [GEN123]");
    }
    return wasSealed ? Mount.SEALED : former;
  }

  private Path sourceOf(Rule rule) {
    Path source = ConfigurationFile.fileOf(rule, file);
    if (!Files.exists(source)) {
      refuse(
          rule,
          "There is no "
              + source
              + " to hash. Say where the build finds the trusted files, with from=\"...\". [GEN124]");
    }
    return source.toAbsolutePath();
  }

  private void add(Rule rule, Mount mount) {
    if (mounts.contains(mount)) {
      return;
    }
    for (Mount other : mounts) {
      if (holds(mount.path(), other.path()) || holds(other.path(), mount.path())) {
        refuse(
            rule,
            mount.spelling()
                + " overlaps "
                + other.spelling()
                + ". Give each a folder of its own. [GEN123]");
      }
    }
    mounts.add(mount);
    if (mounts.size() == MOST_MOUNTS + 1) {
      refuse(
          rule, "There are more than " + MOST_MOUNTS + " mounts. Mount a common folder. [GEN123]");
    }
  }

  private static boolean holds(Path outer, Path inner) {
    return inner.startsWith(outer) || (outer.toString().isEmpty() && !inner.isAbsolute());
  }

  private <T> @Nullable T choice(Rule rule, String what, String word, T[] choices) {
    for (T choice : choices) {
      if (String.valueOf(choice).equalsIgnoreCase(word)) {
        return choice;
      }
    }
    List<String> words = Arrays.stream(choices).map(String::valueOf).toList();
    String suggestion = Spelling.suggest(word, words);
    refuse(
        rule,
        "%s cannot be \"%s\".%s [GEN104]"
            .formatted(
                what,
                word,
                suggestion.isEmpty()
                    ? " Use one of " + String.join(", ", words) + "."
                    : suggestion));
    return null;
  }

  private int number(Rule rule, String attribute) {
    String text = rule.valueOf(attribute);
    long most = ((Values.Range) rule.kind().attribute(attribute).values()).most();
    if (text.matches("\\d{1,5}") && Integer.parseInt(text) <= most) {
      return Integer.parseInt(text);
    }
    refuse(
        rule,
        attribute
            + "=\""
            + text
            + "\" is not usable. Give a whole number up to "
            + most
            + ". [GEN104]");
    return 0;
  }

  private void refuse(Rule rule, String message) {
    diagnostics.error(rule.place(), message);
  }
}
