package dev.genet.internal.audit;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The table by which the enclave dispatches calls: its ways in and out.
 *
 * @param classes those that messages can name, in the order of their numbers
 * @param hostInvoker the class of host.jar that runs the callback methods, or empty
 * @param insecureKeyFile empty if there is none
 * @param owners one at most
 * @param queuesCallbacks whether it is of a release that only queued calls of {@code void} methods,
 *     and had neither stubs nor invokers
 */
record Boundary(
    int threads,
    int byteLimit,
    int objectLimit,
    List<String> settings,
    List<Listed> classes,
    List<Member> methods,
    List<String> sharedStatics,
    List<String> callbackTypes,
    List<Member> callbackMethods,
    List<Stub> stubs,
    String hostInvoker,
    Map<String, String> shields,
    String insecureKeyFile,
    boolean withholdMessages,
    List<String> owners,
    List<String> constants,
    Set<Member> staticMethods,
    boolean queuesCallbacks) {
  private static final int STATIC = 1;

  record Listed(String name, int role, boolean inbound) {}

  /** A class that stands for objects of the host. Its methods are by their numbers. */
  record Stub(String name, List<String> types, List<Integer> methods) {}

  static Boundary parse(byte[] table) throws IOException {
    TableReader in = new TableReader(table);
    boolean queues = in.version < 3;
    Set<Member> statics = new HashSet<>();
    return new Boundary(
        in.count(),
        in.count(),
        in.count(),
        in.list(in::text),
        in.list(() -> classIn(in)),
        in.list(() -> methodIn(in, statics)),
        in.list(in::text),
        in.list(in::text),
        in.list(() -> methodIn(in, statics)),
        queues ? List.of() : in.list(() -> stubIn(in)),
        queues ? "" : in.text(),
        in.list(() -> Map.entry(in.text(), in.text())).stream()
            .collect(
                Collectors.toMap(
                    Map.Entry::getKey, Map.Entry::getValue, (one, other) -> other, TreeMap::new)),
        in.text(),
        in.count() != 0,
        Stream.of(in.text()).filter(owner -> !owner.isEmpty()).toList(),
        in.version == 1 ? List.of() : in.list(() -> constantIn(in)),
        statics,
        queues);
  }

  boolean hasReceiver(Member method) {
    return !method.isConstructor() && !staticMethods.contains(method);
  }

  List<String> insecureOptions() {
    return insecureKeyFile.isEmpty() ? List.of() : List.of("insecureKeyFile=" + insecureKeyFile);
  }

  private static Stub stubIn(TableReader in) {
    return new Stub(in.text(), in.list(in::text), in.list(in::int32));
  }

  private static Listed classIn(TableReader in) {
    Listed listed = new Listed(in.text(), in.count(), in.count() != 0);
    in.int32();
    return listed;
  }

  private static String constantIn(TableReader in) {
    String field = in.text() + "#" + in.text();
    in.text();
    return field;
  }

  private static Member methodIn(TableReader in, Set<Member> statics) {
    Member method = new Member(in.text(), in.text(), in.text());
    if (in.count() == STATIC) {
      statics.add(method);
    }
    return method;
  }
}
