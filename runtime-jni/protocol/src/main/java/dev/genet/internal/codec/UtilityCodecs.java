package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.io.File;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;

/** Optionals, atomics, comparators, entries, and names of things such as paths and locales. */
@SuppressWarnings({"unchecked", "rawtypes"})
final class UtilityCodecs {
  private UtilityCodecs() {}

  static List<Codec> table() {
    return Arrays.asList(
        ValueCodec.immutable(
            UUID.class,
            (id, out) ->
                out.data()
                    .putLong(id.getMostSignificantBits())
                    .putLong(id.getLeastSignificantBits()),
            in -> new UUID(in.data.getLong(), in.data.getLong())),
        ValueCodec.immutable(
            Optional.class,
            (value, out) -> out.reference(value.orElse(null)),
            in -> Optional.ofNullable(in.get(0))),
        ValueCodec.immutable(
                OptionalInt.class,
                (value, out) -> value.ifPresent(out::reference),
                in ->
                    in.references() == 0
                        ? OptionalInt.empty()
                        : OptionalInt.of(in.require(0, Integer.class)))
            .madeOf(Integer.class),
        ValueCodec.immutable(
                OptionalLong.class,
                (value, out) -> value.ifPresent(out::reference),
                in ->
                    in.references() == 0
                        ? OptionalLong.empty()
                        : OptionalLong.of(in.require(0, Long.class)))
            .madeOf(Long.class),
        ValueCodec.immutable(
                OptionalDouble.class,
                (value, out) -> value.ifPresent(out::reference),
                in ->
                    in.references() == 0
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(in.require(0, Double.class)))
            .madeOf(Double.class),
        ValueCodec.mutable(
            BitSet.class,
            BitSet::new,
            (bits, out) -> out.data().putBlob(bits.toByteArray()),
            (bits, in) -> {
              bits.clear();
              bits.or(BitSet.valueOf(in.data.getBlob()));
            }),
        ValueCodec.mutable(
            AtomicBoolean.class,
            AtomicBoolean::new,
            (cell, out) -> out.data().putBoolean(cell.get()),
            (cell, in) -> cell.set(in.data.getBoolean())),
        ValueCodec.mutable(
            AtomicInteger.class,
            AtomicInteger::new,
            (cell, out) -> out.data().putInt(cell.get()),
            (cell, in) -> cell.set(in.data.getInt())),
        ValueCodec.mutable(
            AtomicLong.class,
            AtomicLong::new,
            (cell, out) -> out.data().putLong(cell.get()),
            (cell, in) -> cell.set(in.data.getLong())),
        ValueCodec.mutable(
            AtomicReference.class,
            AtomicReference::new,
            (cell, out) -> out.reference(cell.get()),
            (cell, in) -> cell.set(in.get(0))),
        ValueCodec.constant(Comparator.class, Comparator.<String>naturalOrder()),
        ValueCodec.constant(Comparator.class, Collections.reverseOrder()),
        ValueCodec.constant(Comparator.class, String.CASE_INSENSITIVE_ORDER),
        ValueCodec.immutable(
                Comparator.class,
                (order, out) -> out.reference(order.reversed()),
                in -> Collections.reverseOrder(in.require(0, Comparator.class)))
            .around(Layout.Part.WRAPPED)
            .when(Collections.reverseOrder(String.CASE_INSENSITIVE_ORDER).getClass()::equals),
        ValueCodec.immutable(
                Comparator.class,
                UtilityCodecs::writeNullOrder,
                in ->
                    in.data.getBoolean()
                        ? Comparator.nullsFirst((Comparator) in.get(0))
                        : Comparator.nullsLast((Comparator) in.get(0)))
            .around(Layout.Part.WRAPPED)
            .when(Comparator.nullsFirst(null).getClass()::equals),
        ValueCodec.mutable(
            LongAdder.class,
            LongAdder::new,
            (sum, out) -> out.data().putLong(sum.sum()),
            (sum, in) -> sum.add(in.data.getLong() - sum.sum())),
        ValueCodec.immutable(
                InetSocketAddress.class,
                (address, out) -> {
                  out.data().putInt(address.getPort());
                  out.reference(
                      address.isUnresolved() ? address.getHostString() : address.getAddress());
                },
                in ->
                    in.get(0) instanceof String
                        ? InetSocketAddress.createUnresolved(
                            in.require(0, String.class), in.data.getInt())
                        : new InetSocketAddress(in.require(0, InetAddress.class), in.data.getInt()))
            .madeOf(String.class, InetAddress.class),
        EntryCodec.of(AbstractMap.SimpleImmutableEntry.class),
        EntryCodec.of(AbstractMap.SimpleEntry.class),
        ValueCodec.immutable(Locale.class, UtilityCodecs::writeLocale, UtilityCodecs::readLocale),
        ValueCodec.text(Currency.class, Currency::getCurrencyCode, Currency::getInstance),
        ValueCodec.text(Charset.class, Charset::name, Charset::forName).orSubclass(),
        ValueCodec.immutable(
            Pattern.class,
            (pattern, out) -> out.data().putText(pattern.pattern()).putInt(flagsOf(pattern)),
            in -> Pattern.compile(in.data.getText(), in.data.getInt())),
        ValueCodec.text(URI.class, URI::toString, URI::new),
        ValueCodec.text(URL.class, URL::toExternalForm, URL::new),
        ValueCodec.text(File.class, File::getPath, File::new),
        ValueCodec.text(Path.class, Path::toString, text -> Paths.get(text))
            .when(Paths.get("").getClass()::equals),
        ValueCodec.immutable(
                InetAddress.class,
                // Asking for the host name would start a lookup.
                (address, out) ->
                    out.data()
                        .putText(address.toString().replaceFirst("/[^/]*$", ""))
                        .putBlob(address.getAddress()),
                in -> {
                  String host = in.data.getText();
                  return InetAddress.getByAddress(host.isEmpty() ? null : host, in.data.getBlob());
                })
            .orSubclass());
  }

  /** {@code flags()} includes those that the pattern switches on midway, which are no arguments. */
  private static int flagsOf(Pattern pattern) {
    int flags = pattern.flags();
    int syntax = flags & (Pattern.LITERAL | Pattern.COMMENTS);
    int inline = Pattern.compile(pattern.pattern(), syntax).flags() & ~syntax;
    return flags & ~inline;
  }

  private static void writeNullOrder(Comparator<Object> order, NodeWriter out) {
    Object inner = Probes.wrappedBy(order, Comparator.class);
    if (inner == null) {
      throw new Refusal(
          "the comparator inside a nullsFirst or nullsLast cannot cross. Use a named class [GEN625]");
    }
    out.data().putBoolean(order.compare(null, order) < 0);
    out.reference(inner);
  }

  /** A tag keeps scripts and extensions, but not the ill-formed names that constructors allow. */
  private static void writeLocale(Locale locale, NodeWriter out) {
    boolean tagged = Locale.forLanguageTag(locale.toLanguageTag()).equals(locale);
    out.data().putText(tagged ? locale.toLanguageTag() : null);
    out.data().putText(locale.getLanguage()).putText(locale.getCountry());
    out.data().putText(locale.getVariant());
  }

  private static Locale readLocale(Node in) {
    String tag = in.data.getOptionalText();
    return tag != null
        ? Locale.forLanguageTag(tag)
        : new Locale(in.data.getText(), in.data.getText(), in.data.getText());
  }
}
