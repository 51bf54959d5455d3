package dev.genet.internal.codec;

import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The public constructor that rebuilds a JDK exception, and the getters that supply its arguments.
 * Most exceptions add no state to {@code Throwable}, and share its recipe.
 */
final class ThrowableRecipe {
  private static final Map<String, List<String>> GETTERS = new HashMap<>();

  static {
    add("java.lang.Throwable", "getMessage");
    add("java.lang.ClassNotFoundException", "getMessage getCause");
    add("java.lang.EnumConstantNotPresentException", "enumType constantName");
    add("java.lang.TypeNotPresentException", "typeName getCause");
    add("java.lang.reflect.InvocationTargetException", "getCause getMessage");
    add("java.lang.reflect.UndeclaredThrowableException", "getCause getMessage");
    add("java.io.InterruptedIOException", "getMessage");
    add("java.io.InvalidClassException", "getMessage");
    add("java.net.HttpRetryException", "getReason responseCode getLocation");
    add("java.net.URISyntaxException", "getInput getReason getIndex");
    add("java.nio.charset.IllegalCharsetNameException", "getCharsetName");
    add("java.nio.charset.MalformedInputException", "getInputLength");
    add("java.nio.charset.UnmappableCharacterException", "getInputLength");
    add("java.nio.charset.UnsupportedCharsetException", "getCharsetName");
    add("java.nio.file.FileSystemException", "getFile getOtherFile getReason");
    add("java.nio.file.InvalidPathException", "getInput getReason getIndex");
    add("java.nio.file.attribute.UserPrincipalNotFoundException", "getName");
    add(
        "java.security.cert.CertPathValidatorException",
        "getMessage getCause getCertPath getIndex getReason");
    add("java.sql.SQLException", "getMessage getSQLState getErrorCode");
    add("java.sql.BatchUpdateException", "getMessage getSQLState getErrorCode getUpdateCounts");
    add("java.text.ParseException", "getMessage getErrorOffset");
    add("java.time.format.DateTimeParseException", "getMessage getParsedString getErrorIndex");
    add("java.util.DuplicateFormatFlagsException", "getFlags");
    add("java.util.FormatFlagsConversionMismatchException", "getFlags getConversion");
    add("java.util.IllegalFormatCodePointException", "getCodePoint");
    add("java.util.IllegalFormatConversionException", "getConversion getArgumentClass");
    add("java.util.IllegalFormatFlagsException", "getFlags");
    add("java.util.IllegalFormatPrecisionException", "getPrecision");
    add("java.util.IllegalFormatWidthException", "getWidth");
    add("java.util.MissingFormatArgumentException", "getFormatSpecifier");
    add("java.util.MissingFormatWidthException", "getFormatSpecifier");
    add("java.util.MissingResourceException", "getMessage getClassName getKey");
    add("java.util.UnknownFormatConversionException", "getConversion");
    add("java.util.UnknownFormatFlagsException", "getFlags");
    add("java.util.regex.PatternSyntaxException", "getDescription getPattern getIndex");
    add("javax.naming.NamingException", "getExplanation");
    add("org.xml.sax.SAXException", "getMessage");
    add(
        "org.xml.sax.SAXParseException",
        "getMessage getPublicId getSystemId getLineNumber getColumnNumber");
  }

  final Class<?> owner;
  final List<String> getters;

  private ThrowableRecipe(Class<?> owner) {
    this.owner = owner;
    getters = gettersOf(owner.getName());
  }

  /** Returns null if the class has state that no recipe rebuilds. */
  static @Nullable ThrowableRecipe of(Class<?> exception) {
    ThrowableRecipe recipe = nearest(exception);
    for (Class<?> below = exception; below != recipe.owner; below = below.getSuperclass()) {
      if (Jdk.declaresState(below, false)) {
        return null;
      }
    }
    return recipe;
  }

  /** For a class of which the build has found that this recipe suffices. */
  static ThrowableRecipe nearest(Class<?> exception) {
    Class<?> owner = exception;
    while (gettersOf(owner.getName()).isEmpty()) {
      owner = owner.getSuperclass();
    }
    return new ThrowableRecipe(owner);
  }

  Constructor<?> constructor() throws NoSuchMethodException {
    Class<?>[] results = new Class<?>[getters.size()];
    for (int i = 0; i < results.length; i++) {
      results[i] = owner.getMethod(getters.get(i)).getReturnType();
    }
    for (Constructor<?> candidate : owner.getConstructors()) {
      if (accepts(candidate.getParameterTypes(), results)) {
        return candidate;
      }
    }
    throw new NoSuchMethodException(owner.getName() + getters);
  }

  static List<String> gettersOf(String className) {
    return GETTERS.getOrDefault(className, Collections.emptyList());
  }

  private static boolean accepts(Class<?>[] parameters, Class<?>[] arguments) {
    boolean all = parameters.length == arguments.length;
    for (int i = 0; all && i < parameters.length; i++) {
      all = parameters[i].isAssignableFrom(arguments[i]);
    }
    return all;
  }

  private static void add(String className, String getters) {
    GETTERS.put(className, Arrays.asList(getters.split(" ", -1)));
  }
}
