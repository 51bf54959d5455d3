package dev.genet.kit.sharing;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Builds and runs a {@link SharingProgram}, and does what each refusal says, until nothing is
 * refused. Each form must then have given the plain program's result.
 */
public final class User {
  private static final Pattern NAME = Pattern.compile("F\\d{3}");
  private static final Pattern LINE = Pattern.compile("genet\\.xml:(\\d+)");
  private static final Pattern REFUSAL = Pattern.compile("\\[GEN\\d+]");

  /** A Separate rule is none, since it lets the programs differ. */
  private static final Pattern REMEDY =
      Pattern.compile(
          "<(Callback|Allow|SharedStatic|EntryClass|Include)( \\w+=\"[^\"]*\")*>[^<\\s]+</\\1>|[Cc]hange the source|\\[GEN202]");

  private static final int MOST_REFUSALS = 8;

  /** A way to build and run. */
  public interface Tier {
    Attempt attempt(String source, List<String> rules) throws IOException;
  }

  /** The errors of a build, or else what both runs printed. */
  public record Attempt(List<String> errors, String plain, String partitioned) {}

  private final SharingProgram program;
  private final Map<String, List<String>> added = new HashMap<>();
  private final Map<String, List<String>> refusals = new HashMap<>();
  private final List<String> faults = new ArrayList<>();

  /** A rule for a method of the JDK holds for all forms, so those that need one run afterwards. */
  private Map<String, Form> setAside = new LinkedHashMap<>();

  private User(SharingProgram program) {
    this.program = program;
  }

  /** Returns each form that breaks the property, with its source and what happened to it. */
  public static List<String> faultsOf(SharingProgram program, Tier tier) throws IOException {
    User user = new User(program);
    user.attemptUntilRight(tier);
    Map<String, Form> later = user.setAside;
    user.setAside = null;
    program.forms.clear();
    program.forms.putAll(later);
    user.attemptUntilRight(tier);
    return user.faults;
  }

  private void attemptUntilRight(Tier tier) throws IOException {
    boolean refused = true;
    while (refused && !program.forms.isEmpty()) {
      refused = attempt(tier);
    }
  }

  private boolean attempt(Tier tier) throws IOException {
    Map<String, String> owners = new LinkedHashMap<>();
    for (String name : program.forms.keySet()) {
      rulesOf(name).forEach(rule -> owners.putIfAbsent(rule, name));
    }
    Attempt attempt;
    try {
      attempt = tier.attempt(program.source(), List.copyOf(owners.keySet()));
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError(
          "Seed %d, with %s:%n%s".formatted(program.seed, owners.keySet(), program.source()), e);
    }
    Map<String, List<String>> messages = new LinkedHashMap<>();
    for (String error : attempt.errors()) {
      messages
          .computeIfAbsent(ownerOf(error, List.copyOf(owners.values())), name -> new ArrayList<>())
          .add(error);
    }
    if (messages.isEmpty()) {
      compare(linesOf(attempt.plain()), linesOf(attempt.partitioned()), messages);
    }
    messages.forEach(this::mend);
    return !messages.isEmpty();
  }

  private List<String> rulesOf(String name) {
    return Stream.concat(
            program.rulesOf(name).stream(), added.getOrDefault(name, List.of()).stream())
        .toList();
  }

  private String ownerOf(String error, List<String> ownersOfRules) {
    Matcher name = NAME.matcher(error);
    Matcher line = LINE.matcher(error);
    if (name.find()) {
      return name.group();
    } else if (line.find()) {
      // The first line names the main class.
      return ownersOfRules.get(Integer.parseInt(line.group(1)) - 2);
    }
    throw new AssertionError("Seed %d: %s%n%s".formatted(program.seed, error, program.source()));
  }

  private static Map<String, String> linesOf(String output) {
    return output.lines().map(line -> line.split(" ", 2)).collect(toMap(l -> l[0], l -> l[1]));
  }

  private void compare(
      Map<String, String> plain, Map<String, String> partitioned, Map<String, List<String>> into) {
    for (String name : List.copyOf(program.forms.keySet())) {
      String expected = plain.get(name);
      String actual = partitioned.getOrDefault(name, "nothing");
      if (expected.matches("hangs|throws .*")) {
        giveUp(name, "The plain program " + expected);
      } else if (REFUSAL.matcher(actual).find()) {
        into.put(name, List.of(actual));
      } else if (!actual.equals(expected)) {
        giveUp(name, "The plain program gives " + expected + ", and the partitioned one " + actual);
      }
    }
  }

  private void mend(String name, List<String> messages) {
    Form form = program.forms.get(name);
    List<String> earlier = refusals.computeIfAbsent(name, key -> new ArrayList<>());
    earlier.addAll(messages);
    List<String> remedies = messages.stream().map(User::remedyIn).distinct().toList();
    if (form.right()) {
      giveUp(name, "It is right as it is");
    } else if (remedies.contains("")) {
      giveUp(name, "A refusal names no remedy");
    } else if (remedies.stream().anyMatch(remedy -> !remedy.startsWith("<"))) {
      if (form.changed() == null) {
        giveUp(name, "It is asked to change its source, though a rule could mend it");
      } else {
        program.forms.put(name, form.changed());
        added.remove(name);
      }
    } else if (rulesOf(name).containsAll(remedies) || earlier.size() > MOST_REFUSALS) {
      giveUp(name, "The remedy does not mend it");
    } else {
      added.computeIfAbsent(name, key -> new ArrayList<>()).addAll(remedies);
      if (setAside != null && remedies.stream().anyMatch(rule -> rule.contains("member=\"java."))) {
        setAside.put(name, program.forms.remove(name));
      }
    }
  }

  /** The first that a message names. */
  private static String remedyIn(String message) {
    Matcher remedy = REMEDY.matcher(message);
    return remedy.find() ? remedy.group() : "";
  }

  private void giveUp(String name, String why) {
    faults.add(
        "Seed %d, %s: %s.%n%s%s%n%s%n"
            .formatted(
                program.seed,
                name,
                why,
                program.forms.get(name).source(name),
                String.join(" ", rulesOf(name)),
                String.join("\n", refusals.getOrDefault(name, List.of()))));
    program.forms.remove(name);
  }
}
