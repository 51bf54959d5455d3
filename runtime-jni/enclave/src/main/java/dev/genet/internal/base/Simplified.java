package dev.genet.internal.base;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.Proxy;
import java.net.SocketException;
import java.net.URL;
import java.net.URLConnection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a few methods call in place of their own code, in an enclave that cannot tell the
 * difference. {@code shredding.txt} says when that is.
 */
public final class Simplified {
  private static final String FORMAT = "java.lang.String#format";

  private static volatile @Nullable Method signatureReader;

  private Simplified() {}

  /**
   * The JDK words its exceptions with {@code String.format}, which needs regular expressions and
   * the providers of locales. This knows {@code %s}, {@code %<s}, {@code %d}, {@code %x}, {@code
   * %X} and such as {@code %04x}, in English.
   */
  public static String format(String format, @Nullable Object[] arguments) {
    StringBuilder text = new StringBuilder();
    int done = 0;
    int index = -1;
    for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', done)) {
      text.append(format, done, at);
      boolean repeats = format.startsWith("%<", at);
      boolean isPadded = format.startsWith("%0", at);
      done = at + (isPadded ? "%04x" : repeats ? "%<s" : "%s").length();
      index += repeats ? 0 : 1;
      if (done > format.length() || index < 0 || index >= arguments.length) {
        throw Watch.trap(FORMAT);
      }
      String converted = convert(format.charAt(done - 1), arguments[index]);
      int width = isPadded ? format.charAt(at + 2) - '0' : 0;
      for (int length = converted.length(); length < width; length++) {
        text.append('0');
      }
      text.append(converted);
    }
    return text.append(format, done, format.length()).toString();
  }

  private static String convert(char conversion, @Nullable Object argument) {
    if (conversion == 's' || (conversion == 'd' && argument == null)) {
      return String.valueOf(argument);
    } else if (conversion == 'd' && argument instanceof Number) {
      DefaultsWatch.digits(Locale.getDefault(Locale.Category.FORMAT));
      return argument.toString();
    }
    String digits =
        argument instanceof Byte
            ? Integer.toHexString((Byte) argument & 0xff)
            : argument instanceof Integer
                ? Integer.toHexString((Integer) argument)
                : argument instanceof Long ? Long.toHexString((Long) argument) : null;
    if (digits == null || (conversion != 'x' && conversion != 'X')) {
      throw Watch.trap(FORMAT);
    }
    return conversion == 'X' ? digits.toUpperCase(Locale.ROOT) : digits;
  }

  /**
   * A crowded bucket of a hash map is sorted if its keys' class {@code C} implements {@code
   * Comparable<C>}. The JDK finds that out with its whole parser of generic signatures.
   */
  public static @Nullable Class<?> comparableClassFor(@Nullable Object key) {
    if (!(key instanceof Comparable)) {
      return null;
    }
    Class<?> type = key.getClass();
    return type == String.class || comparesItself(type) ? type : null;
  }

  private static boolean comparesItself(Class<?> type) {
    String signature = signatureOf(type);
    String wanted =
        "Ljava/lang/Comparable<L".concat(type.getName().replace('.', '/')).concat(";>;");
    int depth = 0;
    for (int at = 0; signature != null && at < signature.length(); at++) {
      char next = signature.charAt(at);
      depth += next == '<' ? 1 : next == '>' ? -1 : 0;
      if (depth == 0 && next == ';' && signature.startsWith(wanted, at + 1)) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable String signatureOf(Class<?> type) {
    try {
      Method reader = signatureReader;
      if (reader == null) {
        reader = Class.class.getDeclaredMethod("getGenericSignature0");
        reader.setAccessible(true);
        signatureReader = reader;
      }
      return (String) reader.invoke(type);
    } catch (ReflectiveOperationException e) {
      throw Watch.trap("java.util.HashMap#comparableClassFor");
    }
  }

  /** For the protocols that need a network. Their own code would fail at its first socket. */
  @SuppressWarnings("DoNotCallSuggester")
  public static URLConnection connect(URL url, @Nullable Proxy proxy) throws IOException {
    throw new SocketException(
        "An enclave may use no sockets, programs or other processes [GEN671]");
  }

  /**
   * HotSpot takes classes from its archive only for the boot loader, if there is a custom system
   * loader.
   */
  public static @Nullable ClassLoader loaderOf(String module) {
    // Genet has codecs for the first of the others, which needs the second.
    if (module.equals("dev.genet")
        || module.equals("java.sql")
        || module.equals("java.transaction.xa")
        || JdkLoaderMap.bootModules().contains(module)) {
      return null;
    }
    return JdkLoaderMap.platformModules().contains(module)
        ? JdkLoaders.platformClassLoader()
        : JdkLoaders.appClassLoader();
  }

  /** For a table of codecs of which none can be needed. */
  public static List<?> none() {
    return Collections.emptyList();
  }
}
