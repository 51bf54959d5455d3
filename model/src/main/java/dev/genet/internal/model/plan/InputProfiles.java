package dev.genet.internal.model.plan;

import dev.genet.internal.codec.Types;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Profiles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The automaton of all inputs, as {@link Profiles} describes it, with classes by name.
 *
 * @param roots for each entry method, in order: its receiver, its parameters, and the shared
 *     statics
 */
public record InputProfiles(Map<Operation, List<Root>> roots, List<State> states) {
  public InputProfiles {
    roots = Collections.unmodifiableMap(new LinkedHashMap<>(roots));
    states = List.copyOf(states);
  }

  /** {@code member} is the method or the shared static, as an {@code Allow} rule names it. */
  public record Root(String member, String name, int state) {}

  /** A place in an input. It is {@code widened} only if that left it a choice. */
  public record State(@Nullable Widening widened, SortedMap<WireClass, Rule> rules) {
    public State {
      rules = Frozen.map(rules);
    }
  }

  /**
   * The steps are some {@code first} ones, some {@code repeated} ones, and then the fields.
   *
   * @param constants the enclave's own that the object may be, as {@code Class#field}
   * @param answers for a stub, one for each of its methods. Its steps are then those of the
   *     answers.
   */
  public record Rule(
      int first, int repeated, List<Step> steps, List<String> constants, List<Answer> answers) {
    public Rule {
      steps = List.copyOf(steps);
      constants = List.copyOf(constants);
      answers = List.copyOf(answers);
    }

    public Rule(int first, int repeated, List<Step> steps, List<String> constants) {
      this(first, repeated, steps, constants, List.of());
    }
  }

  /** What the host may do while it answers a call of a stub. See {@link Profiles.Answer}. */
  public record Answer(
      Operation method, List<Integer> steps, List<Operation> reentries, List<String> changeable) {
    public Answer {
      steps = List.copyOf(steps);
      reentries = List.copyOf(reentries);
      changeable = List.copyOf(changeable);
    }
  }

  /** The label is empty for the step from a view to the collection behind it. */
  public record Step(String label, int state) {}

  public Set<ClassInfo> permittedAmong(Set<ClassInfo> classes) {
    Set<WireClass> permitted = classes();
    return classes.stream()
        .filter(type -> permitted.contains(WireClass.listed(type)))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The internal names of the arrays, and of {@code classes} if an input can name any class. */
  public List<String> classesNamedAmong(Set<ClassInfo> classes) {
    Set<WireClass> permitted = classes();
    boolean namesAny =
        permitted.contains(WireClass.ANY_ARRAY)
            || permitted.stream().anyMatch(value -> value.type().equals(Type.getType(Class.class)));
    return Stream.concat(
            permitted.stream()
                .map(WireClass::type)
                .filter(type -> type.getSort() == Type.ARRAY)
                .map(Type::getDescriptor),
            classes.stream().filter(type -> namesAny).map(ClassInfo::name))
        .toList();
  }

  /** The form in which the enclave reads it. */
  public Profiles toTable(Boundary boundary) {
    Types numbering = new Types(boundary);
    Map<String, Integer> constants = new HashMap<>();
    boundary.constants.forEach(constant -> constants.put(constant.toString(), constants.size()));
    Map<Operation, Integer> methods = new HashMap<>();
    roots.keySet().forEach(method -> methods.put(method, methods.size()));
    Map<Rule, Integer> rules = new LinkedHashMap<>();
    List<Profiles.State> numbered = new ArrayList<>();
    for (State state : states) {
      SortedMap<Integer, Integer> byNumber = new TreeMap<>();
      state
          .rules()
          .forEach(
              (type, rule) -> {
                boolean listed = type.codec() == WireClass.LISTED;
                int number = listed ? numbering.numberOf(type.toString()) : type.codec();
                // What the enclave does not have cannot arrive.
                if (!listed || number >= 0) {
                  byNumber.put(number, rules.computeIfAbsent(rule, key -> rules.size()));
                }
              });
      numbered.add(new Profiles.State(ints(byNumber.keySet()), ints(byNumber.values())));
    }
    return new Profiles(
        roots.values().stream()
            .map(
                ofEntryMethod ->
                    ofEntryMethod.stream()
                        .map(root -> new Profiles.Root(root.member(), root.name(), root.state()))
                        .toArray(Profiles.Root[]::new))
            .toArray(Profiles.Root[][]::new),
        numbered.toArray(Profiles.State[]::new),
        rules.keySet().stream()
            .map(rule -> toTable(rule, constants, methods))
            .toArray(Profiles.Rule[]::new));
  }

  /** Whether a stub that has any method may stand in a state, or below it. */
  public boolean leadsToCallback(int start) {
    return statesFrom(List.of(start))
        .flatMap(this::rulesIn)
        .anyMatch(rule -> !rule.answers().isEmpty());
  }

  /**
   * The answer's changeable fields, sorted, but only of the classes that its arguments may hold.
   */
  public List<String> changeableBy(Rule stub, Answer answer) {
    if (answer.changeable().isEmpty()) {
      return List.of();
    }
    List<Integer> arguments =
        answer.steps().stream()
            .skip(Profiles.Answer.FIRST_ARGUMENT)
            .filter(step -> step != Profiles.Answer.NOTHING)
            .map(step -> stub.steps().get(step).state())
            .toList();
    Set<String> held = new HashSet<>();
    statesFrom(arguments, rule -> rule.answers().isEmpty())
        .forEach(
            state -> states.get(state).rules().keySet().forEach(type -> held.add(type.toString())));
    return answer.changeable().stream()
        .filter(field -> held.contains(field.substring(0, field.indexOf('#'))))
        .sorted()
        .toList();
  }

  public boolean isWidenedInAnyOf(List<Operation> entryMethods) {
    return statesFrom(
            entryMethods.stream()
                .flatMap(each -> Objects.requireNonNull(roots.get(each)).stream())
                .map(Root::state)
                .toList())
        .anyMatch(state -> states.get(state).widened() != null);
  }

  private Stream<Integer> statesFrom(List<Integer> starts) {
    return statesFrom(starts, rule -> true);
  }

  private Stream<Integer> statesFrom(List<Integer> starts, Predicate<Rule> followed) {
    Set<Integer> seen = new HashSet<>(starts);
    List<Integer> found = new ArrayList<>(seen);
    for (int next = 0; next < found.size(); next++) {
      rulesIn(found.get(next))
          .filter(followed)
          .flatMap(rule -> rule.steps().stream())
          .map(Step::state)
          .filter(seen::add)
          .forEach(found::add);
    }
    return found.stream();
  }

  private Stream<Rule> rulesIn(int state) {
    return states.get(state).rules().values().stream();
  }

  public Set<String> constants() {
    return states.stream()
        .flatMap(state -> state.rules().values().stream())
        .flatMap(rule -> rule.constants().stream())
        .collect(Collectors.toSet());
  }

  /** All that some path permits. */
  public Set<WireClass> classes() {
    Set<WireClass> all = new TreeSet<>();
    states.forEach(state -> all.addAll(state.rules().keySet()));
    return all;
  }

  private Profiles.Rule toTable(
      Rule rule, Map<String, Integer> constants, Map<Operation, Integer> methods) {
    return new Profiles.Rule(
        rule.first(),
        rule.repeated(),
        rule.steps().stream().map(Step::label).toArray(String[]::new),
        rule.steps().stream().mapToInt(Step::state).toArray(),
        rule.answers().stream()
            .map(
                answer ->
                    new Profiles.Answer(
                        ints(answer.steps()),
                        answer.reentries().stream().mapToInt(methods::get).sorted().toArray(),
                        changeableBy(rule, answer).toArray(String[]::new)))
            .toArray(Profiles.Answer[]::new),
        ints(rule.constants().stream().map(constants::get).filter(Objects::nonNull).toList()));
  }

  private static int[] ints(Collection<Integer> numbers) {
    return numbers.stream().mapToInt(number -> number).toArray();
  }
}
