package dev.genet.internal.audit;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The table by which the enclave dispatches calls: its ways in and out.
 *
 * @param classes those that messages can name, in the order of their numbers
 * @param insecureKeyFile empty if there is none
 * @param owners one at most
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
    Map<String, String> shields,
    String insecureKeyFile,
    boolean withholdMessages,
    List<String> owners,
    List<String> constants) {
  record Listed(String name, int role, boolean inbound) {}

  /** A generated class that stands for objects of the host. Its methods are by their numbers. */
  record Stub(String name, List<String> types, List<Integer> methods) {}

  static Boundary parse(byte[] table) throws IOException {
    TableReader in = new TableReader(table);
    return new Boundary(
        in.count(),
        in.count(),
        in.count(),
        in.list(in::text),
        in.list(() -> classIn(in)),
        in.list(() -> methodIn(in)),
        in.list(in::text),
        in.list(in::text),
        in.list(() -> methodIn(in)),
        in.version == 1 ? List.of() : stubsIn(in),
        in.list(() -> Map.entry(in.text(), in.text())).stream()
            .collect(
                Collectors.toMap(
                    Map.Entry::getKey, Map.Entry::getValue, (one, other) -> other, TreeMap::new)),
        in.text(),
        in.count() != 0,
        Stream.of(in.text()).filter(owner -> !owner.isEmpty()).toList(),
        in.version == 1 ? List.of() : in.list(() -> constantIn(in)));
  }

  List<String> insecureOptions() {
    return insecureKeyFile.isEmpty() ? List.of() : List.of("insecureKeyFile=" + insecureKeyFile);
  }

  private static List<Stub> stubsIn(TableReader in) {
    List<Stub> stubs = in.list(() -> new Stub(in.text(), in.list(in::text), in.list(in::int32)));
    // The class of host.jar that runs their methods.
    in.text();
    return stubs;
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

  private static Member methodIn(TableReader in) {
    Member method = new Member(in.text(), in.text(), in.text());
    in.count();
    return method;
  }
}
