package dev.genet.internal.partitioner.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Provider;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The agent in a traced JVM: logs each lookup that is made beneath an entry method. It is on the
 * boot class path, so it depends on the JDK alone.
 */
public final class Recorder {
  static final String SETTINGS = "settings.properties";
  static final String LOG = ".log";

  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
  private static final Set<Class<?>> HOOKED =
      Set.of(
          Recorder.class, Class.class, Method.class, Constructor.class, MethodHandles.Lookup.class);
  private static final Set<String> JDK_PACKAGES =
      ModuleLayer.boot().modules().stream()
          .flatMap(module -> module.getPackages().stream())
          .collect(Collectors.toSet());
  private static final Set<String> LOGGED = new HashSet<>();
  private static final ThreadLocal<Boolean> BUSY = ThreadLocal.withInitial(() -> false);

  /** A thread that an entry method starts would run in the enclave too. */
  private static final ThreadLocal<Boolean> STARTED_INSIDE =
      new InheritableThreadLocal<>() {
        @Override
        protected Boolean initialValue() {
          return false;
        }

        @Override
        protected Boolean childValue(Boolean parent) {
          return isInside();
        }
      };

  private static final ClassValue<Boolean> RUNS_AS_ENTRY =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return !isJdks(type) && entries.stream().anyMatch(entry -> isRelated(type, entry));
        }
      };

  private static volatile List<String> entries = List.of();
  private static volatile Path log = Path.of("");

  private Recorder() {}

  public static void premain(String folder, Instrumentation jvm) throws Exception {
    Properties settings = new Properties();
    settings.load(new StringReader(Files.readString(Path.of(folder, SETTINGS))));
    entries = List.of(settings.getProperty("entries", "").split(" ", -1));
    log = Files.createTempFile(Path.of(folder), null, LOG);
    STARTED_INSIDE.set(false);
    List<URL> tools = new ArrayList<>();
    for (String url : settings.getProperty("tools", "").split(" ", -1)) {
      tools.add(new URL(url));
    }
    // A loader of its own keeps Genet's ASM apart from the program's.
    ClassLoader apart = new URLClassLoader(tools.toArray(URL[]::new), null);
    jvm.addTransformer(
        apart
            .loadClass(Recorder.class.getPackageName() + ".Hooks")
            .asSubclass(ClassFileTransformer.class)
            .getConstructor()
            .newInstance(),
        true);
    jvm.retransformClasses(
        Class.class,
        ClassLoader.class,
        Module.class,
        Method.class,
        Constructor.class,
        MethodHandles.Lookup.class,
        Provider.class,
        Charset.class,
        Class.forName("sun.util.locale.provider.LocaleProviderAdapter"),
        Class.forName("sun.util.locale.provider.LocaleServiceProviderPool"));
  }

  /**
   * Called first thing by each hooked method.
   *
   * @param subject a class, a member, or the name of a class or resource
   */
  public static void record(String kind, @Nullable Object subject, @Nullable Object name) {
    if (subject == null || BUSY.get()) {
      return;
    }
    BUSY.set(true);
    try {
      Object owner = subject instanceof Member member ? member.getDeclaringClass() : subject;
      // What the JDK looks up in itself is the build's business.
      boolean mayBeOwn =
          kind.startsWith("ALL_")
              || (owner instanceof Class<?> type
                  ? isJdks(type)
                  : kind.equals("CLASS") && isOfJdk(owner.toString()));
      String line =
          String.join(
              " ",
              kind,
              encode(
                  owner instanceof Class<?> type
                      ? type.getName()
                      : owner instanceof Locale locale ? locale.toLanguageTag() : owner),
              encode(nameOf(subject, name)));
      if (isInside() && !(mayBeOwn && isAskedByJdk())) {
        write(line + callers());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      BUSY.set(false);
    }
  }

  private static @Nullable Object nameOf(Object subject, @Nullable Object given) {
    Object name = subject instanceof Constructor<?> made ? made.getParameterTypes() : given;
    if (name instanceof Class<?>[] parameters) {
      return Arrays.stream(parameters)
          .filter(Objects::nonNull)
          .map(Class::descriptorString)
          .collect(Collectors.joining("", "(", ")"));
    }
    return subject instanceof Method method ? method.getName() : name;
  }

  /** The first line is the class path, which a test runner sets only after the start. */
  private static synchronized void write(String line) throws IOException {
    if (LOGGED.contains(line)) {
      return;
    }
    String head = LOGGED.isEmpty() ? encode(System.getProperty("java.class.path")) + "\n" : "";
    LOGGED.add(line);
    // Unlike a channel, a stream does not mind an interrupted thread.
    try (OutputStream out = new FileOutputStream(log.toFile(), true)) {
      out.write((head + line + "\n").getBytes(UTF_8));
    }
  }

  /** A callback shows among them as a method that only the host has. */
  private static String callers() {
    Set<String> methods = new LinkedHashSet<>();
    for (StackWalker.StackFrame frame : STACK.walk(Stream::toList)) {
      Class<?> owner = frame.getDeclaringClass();
      if (!isJdks(owner)) {
        methods.add(
            " " + encode(owner.getName() + "#" + frame.getMethodName() + frame.getDescriptor()));
      }
      if (RUNS_AS_ENTRY.get(owner)) {
        break;
      }
    }
    return String.join("", methods);
  }

  private static boolean isInside() {
    return STARTED_INSIDE.get()
        || STACK.walk(
            frames -> frames.anyMatch(frame -> RUNS_AS_ENTRY.get(frame.getDeclaringClass())));
  }

  /**
   * Serialization lists members only to hash them, and the build sees to that. Beans do need them.
   */
  private static boolean isAskedByJdk() {
    return STACK.walk(
        frames ->
            frames
                .map(StackWalker.StackFrame::getDeclaringClass)
                .filter(type -> !HOOKED.contains(type))
                .limit(1)
                .anyMatch(type -> isJdks(type) && !type.getName().contains(".beans.")));
  }

  /** An entry object also runs the code of its superclasses, and of its shield. */
  private static boolean isRelated(Class<?> type, String entryName) {
    try {
      Class<?> entry = Class.forName(entryName, false, type.getClassLoader());
      return entry.isAssignableFrom(type) || (!type.isInterface() && type.isAssignableFrom(entry));
    } catch (ClassNotFoundException | LinkageError notHere) {
      return false;
    }
  }

  private static boolean isOfJdk(String className) {
    return JDK_PACKAGES.contains(className.substring(0, Math.max(0, className.lastIndexOf('.'))));
  }

  private static boolean isJdks(Class<?> type) {
    return type.getClassLoader() == null
        || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
  }

  private static String encode(@Nullable Object text) {
    return URLEncoder.encode(Objects.toString(text, ""), UTF_8);
  }
}
