package dev.genet.internal.audit;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of flow, as docs/formats.md gives them. Each comes before those of its supertypes. */
enum FlowKind {
  PRINT_STREAM("java.io.PrintStream", "PrintStreamPort", ""),
  OUTPUT_STREAM("java.io.OutputStream", "OutputStreamPort", ""),
  PRINT_WRITER("java.io.PrintWriter", "PrintWriterPort", ""),
  WRITER("java.io.Writer", "WriterPort", ""),
  BUFFERED_READER("java.io.BufferedReader", "BufferedReaderPort", ""),
  READER("java.io.Reader", "ReaderPort", ""),
  INPUT_STREAM("java.io.InputStream", "InputStreamPort", ""),
  STAGE("java.util.concurrent.CompletionStage", "StagePort", ""),
  FUTURE("java.util.concurrent.Future", "FuturePort", ""),
  INT_STREAM("java.util.stream.IntStream", "StreamPort", "Int"),
  LONG_STREAM("java.util.stream.LongStream", "StreamPort", "Long"),
  DOUBLE_STREAM("java.util.stream.DoubleStream", "StreamPort", "Double"),
  STREAM("java.util.stream.Stream", "StreamPort", ""),
  ITERATOR("java.util.Iterator", "IteratorPort", ""),
  LISTENER(FlowKind.PACKAGE + "ListenerPort", "ListenerPort", "");

  static final String PACKAGE = "dev.genet.internal.flow.";
  static final String STUB = "$GenetFlow";

  private static final int HANDLE = 3;

  final String type;
  final String port;
  final String adapter;
  final String facade;

  FlowKind(String type, String port, String variant) {
    this.type = type;
    this.port = PACKAGE + port;
    adapter = this.port + '$' + variant + "Adapter";
    facade = this.port + '$' + variant + "Facade";
  }

  /** The host's flows that the enclave may call. */
  static List<FlowKind> entering(Boundary boundary) {
    return boundary.stubs().stream()
        .flatMap(stub -> Stream.ofNullable(ofStub(stub)))
        .sorted()
        .toList();
  }

  /** The enclave's flows that the host may get. */
  static List<FlowKind> leaving(Boundary boundary) {
    return boundary.classes().stream()
        .filter(listed -> listed.role() == HANDLE)
        .flatMap(listed -> Stream.ofNullable(ofAdapter(listed.name())))
        .sorted()
        .toList();
  }

  /** The type counts too, since that is what an inspection shows. */
  static @Nullable FlowKind ofStub(Boundary.Stub stub) {
    return Stream.of(values())
        .filter(kind -> stub.name().equals(kind.stub()) && stub.types().equals(List.of(kind.type)))
        .findFirst()
        .orElse(null);
  }

  static @Nullable FlowKind ofAdapter(String name) {
    return Stream.of(values()).filter(kind -> name.equals(kind.adapter)).findFirst().orElse(null);
  }

  String stub() {
    return ExpectedInvoker.PACKAGE + type + STUB;
  }

  String proxy() {
    return ExpectedInvoker.PACKAGE + type + "Proxy";
  }

  /** A pipeline's facade is abstract, and this is its generated subclass. */
  String concreteFacade() {
    return isPipeline() ? ExpectedInvoker.PACKAGE + type + "Facade" : facade;
  }

  boolean isPipeline() {
    return port.equals(STREAM.port);
  }

  /** Whether its facade splits arrays into chunks. */
  boolean carriesArrays() {
    return type.startsWith("java.io.");
  }

  /** Whether its adapter bounds a read by a chunk. */
  boolean isRead() {
    return this == BUFFERED_READER || this == READER || this == INPUT_STREAM;
  }
}
