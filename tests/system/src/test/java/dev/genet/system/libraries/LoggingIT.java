package dev.genet.system.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.Enclave;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the enclave logs, through the real APIs to the real back ends on the host. */
class LoggingIT {
  private static final String LOGBACK =
      """
      <configuration>
        <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
          <encoder><pattern>%level %logger [%X] %marker %kvp %msg%n%ex{1}</pattern></encoder>
        </appender>
        <root level="INFO"><appender-ref ref="out"/></root>
      </configuration>
      """;

  private static final String WIRE =
      """
      package wire;
      public class Client {
        public static void send(String text) {
          org.slf4j.Logger log = org.slf4j.LoggerFactory.getLogger("wire.bytes");
          log.debug("wire {} {}", text, log.isDebugEnabled());
          log.info("sent");
          org.slf4j.LoggerFactory.getLogger("Vault").debug("borrowed {}", text);
          java.util.logging.Logger.getLogger("wire.jul").fine("jul " + text);
        }
      }
      """;

  static App compile(Path folder, List<String> jars, String... sources) throws IOException {
    App app = App.empty(folder);
    jars.forEach(
        jar -> app.classPath.add(App.CHECKOUT + "/tests/system/target/logging/" + jar + ".jar"));
    return recompile(app, sources);
  }

  private static App recompile(App app, String... sources) throws IOException {
    App.javac(
        app.classes,
        List.of("-cp", String.join(":", app.classPath) + ":" + App.locationOf(Enclave.class)),
        sources);
    app.jvmOptions.add("-XX:TieredStopAtLevel=1");
    return app;
  }

  private static App withLogback(Path folder, String... sources) throws IOException {
    App app =
        compile(
            folder,
            List.of("slf4j-api", "logback-classic", "logback-core", "slf4j-jdk-platform-logging"),
            "class None {}");
    Path library =
        App.javac(folder.resolve("wire"), List.of("-cp", String.join(":", app.classPath)), WIRE);
    Path jar = folder.resolve("wire.jar");
    Outcome.of(List.of(App.jdkTool("jar"), "cf", jar.toString(), "-C", library.toString(), "."))
        .succeeded();
    app.classPath.add(jar.toString());
    return recompile(app, sources).file("logback.xml", LOGBACK);
  }

  @Test
  void slf4jKeepsLevelsContextMarkersAndExceptions(@TempDir Path folder) throws IOException {
    App app =
        withLogback(
                folder,
                """
                import ch.qos.logback.classic.*;
                import ch.qos.logback.core.spi.FilterReply;
                import org.slf4j.*;
                public class Main {
                  static int asked;
                  public static void main(String[] arguments) throws Exception {
                    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
                    MDC.put("request", "r1");
                    Vault.work();
                    System.out.println("set inside: " + MDC.get("user"));
                    MDC.clear();
                    for (Level level : new Level[] {Level.TRACE, Level.ERROR, Level.INFO}) {
                      context.getLogger("Vault").setLevel(level);
                      System.out.println(Vault.atEachLevel());
                    }
                    context.addTurboFilter(new ch.qos.logback.classic.turbo.TurboFilter() {
                      public FilterReply decide(Marker m, ch.qos.logback.classic.Logger l, Level v, String f, Object[] p, Throwable t) {
                        asked++;
                        return FilterReply.NEUTRAL;
                      }
                    });
                    Vault.chatter();
                    if (arguments.length > 0) System.out.println("asked " + asked);
                  }
                }
                """,
                """
                import org.slf4j.*;
                public class Vault {
                  static final Logger LOG = LoggerFactory.getLogger(Vault.class);
                  static class Odd extends RuntimeException {
                    final Thread cannotCross = Thread.currentThread();
                    Odd(Throwable cause) { super("odd", cause); }
                  }
                  static void work() throws InterruptedException {
                    LOG.info("paid {} of {} \\\\{}", 12, new int[] {1, 2});
                    MDC.put("user", "ann");
                    try (MDC.MDCCloseable step = MDC.putCloseable("step", MDC.get("request") + "a")) {
                      LOG.warn(MarkerFactory.getMarker("AUDIT"), "marked {}", (Object) null);
                    }
                    LOG.error("failed {}", "twice", new Odd(new java.io.IOException("disk")));
                    LOG.atInfo().addKeyValue("amount", 7).addArgument(() -> "lazy").log("fluent {}");
                    java.util.List.of("by reference").forEach(LOG::info);
                    System.getLogger("system").log(System.Logger.Level.WARNING, "{0} left", 1234);
                    Thread other = new Thread(() -> LOG.info("from another thread"));
                    other.start();
                    other.join();
                  }
                  static String atEachLevel() {
                    LOG.trace("t"); LOG.debug("d"); LOG.info("i"); LOG.error("e");
                    return LOG.isDebugEnabled() + " " + LOG.isWarnEnabled();
                  }
                  static void chatter() {
                    for (int i = 0; i < 10_000; i++) LOG.debug("unheard {}", i);
                  }
                }
                """)
            .partition("Vault");
    assertThat(app.same())
        .contains(
            "INFO Vault [request=r1]   paid 12 of [1, 2]",
            "step=r1a",
            "Vault$Odd: odd",
            "Caused by: java.io.IOException: disk",
            "amount=\"7\" fluent lazy",
            "WARN system",
            "set inside: ann",
            "TRACE Vault []");
    assertThat(app.trace().succeeded()).doesNotContain("logback", "slf4j");
    assertThat(app.partitioned("count").succeeded()).containsPattern("asked \\d{1,2}\n");
    assertThat(classesOf(app))
        .noneMatch(name -> name.startsWith("ch/qos/") || name.startsWith("org/slf4j/jdk"));
    assertThat(
            genet(
                "verify",
                app.output,
                "--against",
                String.join(":", app.classPath),
                "--jdk",
                System.getProperty("java.home")))
        .doesNotContain("SystemLoggers");
  }

  @Slow
  @Test
  void librariesLogNoFinerThanInfoUnlessARuleSaysSo(@TempDir Path folder) throws IOException {
    App app =
        withLogback(
                folder,
                """
                import java.util.logging.*;
                public class Main {
                  public static void main(String[] arguments) {
                    ((ch.qos.logback.classic.Logger) org.slf4j.LoggerFactory.getLogger("ROOT")).setLevel(ch.qos.logback.classic.Level.TRACE);
                    Logger.getLogger("").setLevel(Level.ALL);
                    Logger.getLogger("").getHandlers()[0].setLevel(Level.ALL);
                    Vault.send();
                  }
                }
                class Vault {
                  static void send() {
                    org.slf4j.LoggerFactory.getLogger("Vault").debug("own detail");
                    wire.Client.send("password");
                  }
                }
                """)
            .partition("Vault");
    Outcome strict = app.inEnclave();
    assertThat(strict.succeeded() + strict.err())
        .contains("own detail", "sent")
        .doesNotContain("password");

    Path before = app.output;
    app.output = folder.resolve("looser");
    Outcome loose =
        app.partition("Vault", "<Log level='debug'>wire</Log>", "<Log level='off'>Vault</Log>")
            .inEnclave();
    assertThat(loose.succeeded() + loose.err())
        .contains("wire password true", "jul password")
        .doesNotContain("own detail", "borrowed");
    assertThat(Outcome.ofGenet(List.of("diff", before.toString(), app.output.toString())).out())
        .contains("finer logging: wire at debug")
        .doesNotContain("finer logging: Vault");
    assertThat(genet("inspect", app.output)).contains("wire at debug", "org.slf4j.Logger#debug");
    assertThat(app.report().protection())
        .anyMatch(line -> line.contains("org.slf4j.Logger leaves to the host's loggers"));
  }

  @Slow
  @Test
  void secretsStayOutOfTheLog(@TempDir Path folder) throws IOException {
    App app =
        withLogback(
            folder,
            """
            import org.slf4j.*;
            public class Main {
              public static void main(String[] arguments) {
                MDC.put("request", "r1");
                Vault vault = new Vault();
                for (int way = 0; way < 9; way++) {
                  try {
                    vault.leak(way);
                  } catch (dev.genet.OutputBlockedException e) {
                    System.out.println("blocked " + way);
                  }
                }
              }
            }
            class Vault {
              static final Logger LOG = LoggerFactory.getLogger(Vault.class);
              private final String secret = new StringBuilder("terces").reverse().toString();
              void leak(int way) {
                switch (way) {
                  case 0 -> LOG.info("argument {}", secret);
                  case 1 -> LOG.info("joined " + secret);
                  case 2 -> LOG.warn("thrown", new IllegalStateException(secret, new Error(secret)));
                  case 3 -> { MDC.put("user", secret); LOG.info("context {}", MDC.get("user").length()); MDC.remove("user"); }
                  case 4 -> LoggerFactory.getLogger(secret).info("named");
                  case 5 -> LOG.atInfo().addKeyValue("key", secret).addMarker(MarkerFactory.getDetachedMarker(secret)).log("pairs");
                  case 6 -> java.util.logging.Logger.getLogger("jul").log(java.util.logging.Level.WARNING, "jul {0}", secret);
                  case 7 -> System.getLogger("system").log(System.Logger.Level.INFO, () -> secret);
                  default -> { LOG.debug("disabled {}", secret); LOG.info("clean {}", way); }
                }
              }
            }
            """);
    Outcome withheld =
        app.partition("Vault", App.UNTRACKED, "<Shields withholdMessages='true'/>").inEnclave();
    assertThat(withheld.succeeded() + withheld.err())
        .doesNotContain("secret", "joined", "blocked")
        .contains(
            "INFO Vault [request=r1]   argument {}\n",
            "INFO Vault [request=r1]   (withheld)",
            "java.lang.IllegalStateException: (withheld)",
            "[request=r1]   context {}",
            "INFO (withheld) [request=r1]   named",
            "WARNING: jul {0}");

    Outcome tracked = app.partition("Vault", "<Taint>explicit</Taint>").inEnclave();
    assertThat(tracked.err()).isEmpty();
    assertThat(tracked.succeeded().lines())
        .containsExactly(
            "blocked 0",
            "blocked 1",
            "blocked 2",
            "blocked 3",
            "blocked 4",
            "blocked 5",
            "blocked 6",
            "blocked 7",
            "INFO Vault [request=r1]   clean 8");
  }

  @Slow
  @Test
  void log4jKeepsLevelsContextAndItsStack(@TempDir Path folder) throws IOException {
    App app =
        compile(
                folder,
                List.of("log4j-api", "log4j-core"),
                """
                import org.apache.logging.log4j.*;
                public class Main {
                  public static void main(String[] arguments) {
                    ThreadContext.put("request", "r1");
                    ThreadContext.push("outer");
                    Vault.work();
                    org.apache.logging.log4j.core.config.Configurator.setRootLevel(Level.DEBUG);
                    Vault.work();
                  }
                }
                class Vault {
                  static class Part {}
                  static final Logger LOG = LogManager.getLogger();
                  static void work() {
                    try (var scope = CloseableThreadContext.put("user", "ann").push("inner {}", new Object[] {1})) {
                      LOG.info("paid {} at {}", 12, LOG.getLevel());
                    }
                    LOG.debug(MarkerManager.getMarker("CARD").addParents(MarkerManager.getMarker("AUDIT")), "detail {}", () -> ThreadContext.peek());
                    LOG.atWarn().withThrowable(new IllegalStateException("boom")).log("built {}", 2);
                    LogManager.getFormatterLogger(Part.class).fatal("%s and ${java:vm}", "formatted");
                  }
                }
                """)
            .file(
                "log4j2.xml",
                """
                <Configuration>
                  <Properties><Property name="hostName">here</Property></Properties>
                  <Appenders><Console name="out"><PatternLayout pattern="%level %logger %X %x %marker %msg %ex{1}%n"/></Console></Appenders>
                  <Loggers><Root level="info"><AppenderRef ref="out"/></Root></Loggers>
                </Configuration>
                """)
            .partition("Vault");
    assertThat(app.same())
        .contains(
            "INFO Vault {request=r1, user=ann} [outer, inner 1]  paid 12 at INFO",
            "CARD[ AUDIT ] detail outer",
            "IllegalStateException: boom",
            "FATAL Vault.Part");
    assertThat(classesOf(app)).noneMatch(name -> name.contains("log4j/core"));
  }

  @Slow
  @Test
  void theJdksLoggingCommonsLoggingAndOldSlf4jReachTheirLoggers(@TempDir Path folder)
      throws IOException {
    App app =
        compile(
                folder,
                List.of("commons-logging", "old-slf4j-api", "old-slf4j-simple"),
                """
                import java.util.logging.*;
                public class Main {
                  static final Logger SHOP = Logger.getLogger("shop");
                  public static void main(String[] arguments) {
                    Logger.getLogger("").getHandlers()[0].setLevel(Level.OFF);
                    Logger.getLogger("").addHandler(new StreamHandler() {
                      public void publish(LogRecord record) {
                        String source = record.getLoggerName().equals("commons") ? "" : record.getSourceClassName() + "#" + record.getSourceMethodName();
                        System.out.println(record.getLevel() + " " + record.getLoggerName() + " " + source + " " + getFormatter().formatMessage(record) + " " + record.getThrown());
                      }
                    });
                    Vault.work();
                    SHOP.setLevel(Level.FINER);
                    Logger.getGlobal().setLevel(Level.CONFIG);
                    Vault.work();
                  }
                }
                class Vault {
                  static final Logger LOG = Logger.getLogger("shop.till");
                  static void work() {
                    LOG.log(Level.INFO, "{0} of {1}, {2}", new Object[] {1234, 0.5, java.util.List.of(1)});
                    LOG.fine(() -> "fine " + LOG.isLoggable(Level.FINEST) + " " + LOG.getLevel());
                    LOG.entering("Till", "open");
                    Logger.getGlobal().config("global");
                    System.getLogger("shop.system").log(System.Logger.Level.DEBUG, "system {0}", true);
                    System.getLogger("shop.system").log(System.Logger.Level.ERROR, "thrown", new ArithmeticException("zero"));
                    org.apache.commons.logging.LogFactory.getLog("commons").warn(12, new Error("e"));
                    org.slf4j.LoggerFactory.getLogger("old").info("simple {}", 1);
                  }
                }
                """)
            .partition("Vault");
    assertThat(app.same())
        .contains(
            "INFO shop.till Vault#work 1,234 of 0.5, [1]",
            "fine false null",
            "FINER shop.till Till#open ENTRY",
            "CONFIG global",
            "FINE shop.system Vault#work system true",
            "WARNING commons  12 java.lang.Error: e");
    assertThat(classesOf(app))
        .noneMatch(
            name ->
                name.contains("/impl/Jdk14")
                    || name.contains("SimpleLogger")
                    || name.contains("ConsoleHandler"));
  }

  @Test
  void configuringTheBackEndInTheEnclaveIsRefused(@TempDir Path folder) throws IOException {
    App app =
        compile(
            folder,
            List.of("slf4j-api", "logback-classic", "logback-core"),
            """
            public class Main { public static void main(String[] arguments) { Vault.quiet(); } }
            class Vault {
              static void quiet() { ((ch.qos.logback.classic.Logger) org.slf4j.LoggerFactory.getLogger("a")).setAdditive(false); }
            }
            """);
    assertThat(app.configure("Vault").tryPartition().refused())
        .contains("Logger#setAdditive", "Configure it on the host");
  }

  private static String genet(Object... arguments) {
    return Outcome.ofGenet(Stream.of(arguments).map(Object::toString).toList()).succeeded();
  }

  private static List<String> classesOf(App app) throws IOException {
    try (ZipFile jar = new ZipFile(app.output.resolve("enclave.jar").toFile())) {
      return jar.stream().map(ZipEntry::getName).toList();
    }
  }
}
