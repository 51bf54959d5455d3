package dev.genet.kit.sharing;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A seeded program of many independent forms, each with an entry class of its own. It prints one
 * line for each: the form's name, and its result or what it threw.
 */
public final class SharingProgram {
  /** The kinds of forms. */
  public enum Group {
    STATE,
    CALLBACKS,
    SINGLE,
    FLOWS,
    MID_CALL,
    SERVICES,
    IDENTITY
  }

  private static final String COMMON =
      """
      import java.io.*;
      import java.util.*;
      import java.util.concurrent.*;
      import java.util.concurrent.atomic.*;
      import java.util.function.*;
      import java.util.stream.*;
      class Threads {
        interface Task { void run(int id) throws Exception; }
        interface Work { void run() throws Exception; }
        /** The first thread that fails interrupts the others. */
        static void run(int count, Task task) throws Exception {
          Thread[] all = new Thread[count]; Throwable[] first = {null}; Semaphore ended = new Semaphore(0);
          for (int i = 0; i < count; i++) { int id = i;
            all[i] = new Thread(() -> { try { task.run(id); } catch (Throwable e) { synchronized (first) { if (first[0] == null) first[0] = e; } } ended.release(); });
            all[i].start(); }
          for (int i = 0; i < count; i++) { ended.acquire();
            synchronized (first) { if (first[0] != null) for (Thread t : all) t.interrupt(); } }
          if (first[0] != null) throw new ExecutionException(first[0]);
        }
        /** Repeats the task while the work lasts, and returns how often. */
        static int during(Work work, Task task) throws Exception {
          AtomicBoolean done = new AtomicBoolean(); int[] rounds = {0};
          run(2, id -> { if (id == 0) { try { work.run(); } finally { done.set(true); } }
            else while (!done.get()) { task.run(rounds[0]++); Thread.sleep(3); } });
          return rounds[0];
        }
      }
      public class Main {
        static void show(String name, Callable<Object> use) throws Exception {
          String[] line = {"hangs"};
          Thread t = new Thread(() -> { try { line[0] = "" + use.call(); } catch (Throwable e) { line[0] = "throws " + e; } });
          t.setDaemon(true); t.start(); t.join(30_000);
          System.out.println(name + " " + line[0].replace('\\n', ' '));
        }
        public static void main(String[] arguments) throws Exception {
      %s
        }
      }
      """;

  final long seed;

  /** By name. */
  final Map<String, Form> forms = new LinkedHashMap<>();

  public SharingProgram(long seed, Set<Group> groups) {
    this.seed = seed;
    Random random = new Random(seed);
    List<Form> chosen = new ArrayList<>();
    for (Group group : groups) {
      chosen.addAll(
          switch (group) {
            case STATE -> StateForms.of(random, State.ALL);
            case CALLBACKS -> CallbackForms.of(random);
            case SINGLE -> SingleForms.ALL;
            case FLOWS -> FlowForms.ALL;
            case MID_CALL -> MidCallForms.ALL;
            case SERVICES -> ServiceForms.ALL;
            case IDENTITY -> IdentityForms.ALL;
          });
    }
    chosen.forEach(form -> forms.put("F" + (100 + forms.size()), form));
  }

  String source() {
    return COMMON.formatted(
            forms.keySet().stream()
                .map(name -> "    show(\"%s\", () -> %sUse.run());".formatted(name, name))
                .collect(joining("\n")))
        + forms.entrySet().stream()
            .map(form -> form.getValue().source(form.getKey()))
            .collect(joining());
  }

  /** Those with which a user starts. */
  List<String> rulesOf(String name) {
    return Stream.concat(Stream.of("<EntryClass>$</EntryClass>"), forms.get(name).rules().stream())
        .map(rule -> rule.replace("$", name))
        .toList();
  }
}
