package dev.genet.internal.flow;

import org.jspecify.annotations.Nullable;

/**
 * The kinds of flow, each before those of its supertypes. Only the build and the host use this: an
 * enclave has generated code for just its own kinds.
 */
public enum Flow {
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
  /** Goes the other way than the stage that it listens to. */
  LISTENER(Flow.PACKAGE + "ListenerPort", "ListenerPort", "");

  public static final String PACKAGE = "dev.genet.internal.flow.";

  private static final String GENERATED = "genet.generated.";
  private static final String COMPLETABLE = "java.util.concurrent.CompletableFuture";
  private static final int LARGEST_CHUNK = 1 << 20;

  /** What the owner's object is an instance of. All names here are binary names. */
  public final String type;

  public final String port;
  public final String adapter;
  public final String facade;

  Flow(String type, String port, String variant) {
    this.type = type;
    this.port = PACKAGE + port;
    adapter = this.port + '$' + variant + "Adapter";
    facade = this.port + '$' + variant + "Facade";
  }

  /** The kind that crosses where a type is declared, if any. Takes an internal name too. */
  public static @Nullable Flow declaredAs(String className) {
    String name = className.replace('/', '.');
    for (Flow flow : values()) {
      if (name.equals(flow.type) || name.equals(flow.shownAs())) {
        return flow;
      }
    }
    return null;
  }

  /** The kind that a stub or an adapter serves, if any. Takes an internal name too. */
  public static @Nullable Flow servedBy(String className) {
    String name = className.replace('/', '.');
    for (Flow flow : values()) {
      if (name.equals(flow.adapter) || name.equals(flow.stub())) {
        return flow;
      }
    }
    return null;
  }

  /** How many bytes or characters one call may carry, where messages have this limit. */
  public static int chunkFor(int byteLimit) {
    return Math.max(1, Math.min(LARGEST_CHUNK, byteLimit / 4));
  }

  /** The JDK's type that the facade has. */
  public String shownAs() {
    return this == STAGE ? COMPLETABLE : type;
  }

  /** Whether it is one of {@code java.util.stream}, whose facade has a generated subclass. */
  public boolean isPipeline() {
    return port.equals(STREAM.port);
  }

  /** Whether a port's method only looks at a stage, as the other side does once it has one. */
  public boolean runsNoCodeIn(String method) {
    return this == STAGE && method.matches("whenComplete|isDone|join");
  }

  /** The generated class by which the enclave calls the host's port. */
  public String stub() {
    return GENERATED + type + "$GenetFlow";
  }

  /** The one by which the host calls the enclave's. It is the same in each host.jar. */
  public String proxy() {
    return GENERATED + type + "Proxy";
  }

  /** The class of which the other side gets an instance. */
  public String concreteFacade() {
    return isPipeline() ? GENERATED + type + "Facade" : facade;
  }
}
