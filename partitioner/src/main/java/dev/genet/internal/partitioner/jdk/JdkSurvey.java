package dev.genet.internal.partitioner.jdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Joiner;
import dev.genet.internal.jvm.JdkTool;
import dev.genet.internal.model.cache.Format;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * What depends on one build of the JDK alone, and takes a second to find out.
 *
 * @param languages those of the locales that it has
 * @param localeConstants the language tag of each constant of {@code Locale}
 * @param packages of all its modules, in order
 */
public record JdkSurvey(
    Implementations implementations,
    SortedSet<String> languages,
    SortedMap<String, String> localeConstants,
    List<PackageSize> packages) {

  /** It is stored as what the probe printed, which is parsed as quickly as any other form. */
  public static final Format<JdkSurvey> FORMAT =
      new Format<>() {
        @Override
        public void write(JdkSurvey survey, DataOutputStream out) throws IOException {
          Format.writeBytes(survey.toString().getBytes(UTF_8), out);
        }

        @Override
        public JdkSurvey read(DataInputStream in) throws IOException {
          return parse(new String(Format.readBytes(in), UTF_8).lines());
        }
      };

  private static final String PACKAGE = "Package";

  /**
   * {@code runtime} is Genet's.
   *
   * @throws BadInputException if the JDK lacks something that the rules of its version name
   */
  public static JdkSurvey of(JdkImage jdk, Container runtime) {
    Stream<String> sizes =
        jdk.modules().values().stream()
            .flatMap(module -> PackageSize.allIn(module.label(), module).stream())
            .map(JdkSurvey::lineOf);
    JdkSurvey survey = parse(Stream.concat(probe(jdk.home()).lines().sorted(), sizes));
    RuleNames.check(jdk, runtime, survey.implementations);
    return survey;
  }

  /** Asks the JDK itself, since vendors and updates differ. */
  private static String probe(Path home) {
    String file = JdkProbe.class.getName().replace('.', '/') + ".class";
    try {
      Path folder = Files.createTempDirectory("genet-probe");
      try {
        FileUtils.copyInputStreamToFile(
            Objects.requireNonNull(JdkProbe.class.getResourceAsStream("/" + file)),
            folder.resolve(file).toFile());
        return JdkTool.run(
            home.resolve("bin/java"),
            home,
            "list its algorithms",
            List.of(
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                folder.toString(),
                JdkProbe.class.getName()));
      } finally {
        FileUtils.deleteDirectory(folder.toFile());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JdkSurvey parse(Stream<String> lines) {
    List<Implementation> implementations = new ArrayList<>();
    SortedSet<String> languages = new TreeSet<>();
    SortedMap<String, String> constants = new TreeMap<>();
    List<PackageSize> packages = new ArrayList<>();
    for (String line : lines.toList()) {
      List<String> parts = List.of(line.split("\t", -1));
      switch (parts.size() > 2 ? parts.get(0) : "") {
        case "" -> {} // The JVM may print warnings of its own.
        case JdkProbe.LANGUAGES -> languages.addAll(parts.subList(1, parts.size()));
        case JdkProbe.LOCALE -> constants.put(parts.get(1), parts.get(2));
        case PACKAGE ->
            packages.add(
                new PackageSize(
                    parts.get(1),
                    parts.get(2),
                    Integer.parseInt(parts.get(3)),
                    Integer.parseInt(parts.get(4))));
        default ->
            implementations.add(
                new Implementation(parts.get(0), parts.get(1), parts.subList(2, parts.size())));
      }
    }
    return new JdkSurvey(
        new Implementations(implementations),
        Collections.unmodifiableSortedSet(languages),
        Collections.unmodifiableSortedMap(constants),
        List.copyOf(packages));
  }

  private static String lineOf(PackageSize size) {
    return Joiner.on('\t')
        .join(PACKAGE, size.module(), size.name(), size.classes(), size.methods());
  }

  @Override
  public String toString() {
    Joiner tabs = Joiner.on('\t');
    List<String> lines = new ArrayList<>();
    implementations
        .all()
        .forEach(one -> lines.add(tabs.join(one.type(), one.className(), tabs.join(one.names()))));
    lines.add(tabs.join(JdkProbe.LANGUAGES, tabs.join(languages)));
    localeConstants.forEach((field, tag) -> lines.add(tabs.join(JdkProbe.LOCALE, field, tag)));
    packages.forEach(size -> lines.add(lineOf(size)));
    return String.join("\n", lines);
  }
}
