package dev.genet.internal.codec;

import dev.genet.internal.codec.KeptWhen.Need;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A value that one function takes apart and another rebuilds, through its public API. */
final class ValueCodec<T> extends Codec {
  @KeptWhen(Need.ARGUMENT_EXISTS)
  interface Writer<T> {
    void write(T value, NodeWriter out) throws Exception;
  }

  @KeptWhen(Need.ARGUMENT_EXISTS)
  interface Printer<T> {
    String print(T value);
  }

  @KeptWhen(Need.RESULT_ENTERS)
  interface Reader<T> {
    T read(Node in) throws Exception;
  }

  /** Makes a value of one part, such as its text or what it wraps. */
  @KeptWhen(Need.RESULT_ENTERS)
  interface Maker<P, T> {
    T make(P part) throws Exception;
  }

  @KeptWhen(Need.RESULT_ENTERS)
  interface Blank<T> {
    T make();
  }

  @KeptWhen(Need.ARGUMENT_ENTERS)
  interface Refiller<T> {
    void refill(T target, Node in) throws Exception;
  }

  private final Class<T> valueType;
  private final Writer<T> writer;
  private final Reader<? extends T> reader;
  private final @Nullable Refiller<T> refiller;
  private final Predicate<Class<?>> accepted;
  private final Layout layout;

  private ValueCodec(
      Class<T> type,
      Writer<T> writer,
      Reader<? extends T> reader,
      @Nullable Refiller<T> refiller,
      Predicate<Class<?>> accepted,
      Layout layout) {
    super(type);
    this.layout = layout;
    this.valueType = type;
    this.writer = writer;
    this.reader = reader;
    this.refiller = refiller;
    this.accepted = accepted;
  }

  static <T> ValueCodec<T> immutable(Class<T> type, Writer<T> writer, Reader<? extends T> reader) {
    return new ValueCodec<>(type, writer, reader, null, type::equals, Layout.ofContents(type));
  }

  static <T> ValueCodec<T> text(Class<T> type, Printer<T> printer, Maker<String, T> parser) {
    return immutable(
        type,
        (value, out) -> out.data().putText(printer.print(value)),
        in -> parser.make(in.data.getText()));
  }

  /** One object that each side has its own of. */
  static <T> ValueCodec<T> constant(Class<T> type, T value) {
    return immutable(type, (same, out) -> {}, in -> value).when(value.getClass()::equals);
  }

  /** Made empty and then refilled, so it may be part of a cycle. */
  static <T> ValueCodec<T> mutable(
      Class<T> type, Blank<T> empty, Writer<T> writer, Refiller<T> refiller) {
    return new ValueCodec<>(
        type, writer, in -> empty.make(), refiller, type::equals, Layout.ofContents(type));
  }

  /** Also takes the JDK's own implementations of the type. */
  ValueCodec<T> orSubclass() {
    return when(type::isAssignableFrom);
  }

  ValueCodec<T> when(Predicate<Class<?>> test) {
    return new ValueCodec<>(valueType, writer, reader, refiller, test, layout);
  }

  /** Says that its one reference leads to such a part. */
  ValueCodec<T> around(Layout.Part part) {
    return new ValueCodec<>(valueType, writer, reader, refiller, accepted, Layout.NONE.after(part));
  }

  /** Says that its references lead to values of these types. */
  ValueCodec<T> madeOf(Class<?>... parts) {
    return new ValueCodec<>(valueType, writer, reader, refiller, accepted, Layout.ofOthers(parts));
  }

  @Override
  Layout layout() {
    return layout;
  }

  @Override
  boolean handles(Class<?> candidate) {
    return accepted.test(candidate);
  }

  @Override
  void write(Object value, NodeWriter out) throws Exception {
    writer.write(valueType.cast(value), out);
  }

  @Override
  int needs(int references) {
    return isMutable() ? 0 : references;
  }

  @Override
  Object create(Node in) throws Exception {
    return reader.read(in);
  }

  @Override
  void fill(Object target, Node in) throws Exception {
    if (refiller != null) {
      refiller.refill(valueType.cast(target), in);
    }
  }

  @Override
  Object make(Node in) throws Exception {
    return refiller == null ? reader.read(in) : super.make(in);
  }

  @Override
  boolean isMutable() {
    return refiller != null;
  }
}
