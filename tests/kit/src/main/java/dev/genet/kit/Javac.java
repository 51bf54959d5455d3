package dev.genet.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles source text against the test's own class path. Each text is one file, which is named for
 * its public type, or else for its first.
 */
public final class Javac {
  private static final Pattern TYPE = Pattern.compile("(?:class|interface|enum|record) (\\w+)");
  private static final Pattern PUBLIC_TYPE = Pattern.compile("(?m)^public [\\w @-]*?" + TYPE);
  private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();

  /** Shared, since it keeps the JDK and the JARs open and indexed. */
  private static final StandardJavaFileManager FILES =
      COMPILER.getStandardFileManager(null, null, UTF_8);

  private static final List<Path> CLASS_PATH = new ArrayList<>();

  static {
    FILES.getLocationAsPaths(StandardLocation.CLASS_PATH).forEach(CLASS_PATH::add);
  }

  private Javac() {}

  /** Returns the class files by internal name, such as {@code a/B$C}. */
  public static SortedMap<String, byte[]> compile(String... sources) {
    Path folder = Project.of(sources).classes();
    SortedMap<String, byte[]> classes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        classes.put(
            folder.relativize(file).toString().replaceFirst("\\.class$", ""),
            Files.readAllBytes(file));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return classes;
  }

  /** Adds to a folder, whose classes the sources may use, and returns it. */
  public static synchronized Path compileInto(
      Path classes, List<String> options, String... sources) {
    try {
      Files.createDirectories(classes);
      FILES.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
      FILES.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      // Else javac seeks plugins on the class path, which must then be on a disk.
      FILES.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
      FILES.setLocationFromPaths(
          StandardLocation.CLASS_PATH,
          Stream.concat(Stream.of(classes), CLASS_PATH.stream()).toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    StringWriter messages = new StringWriter();
    JavaCompiler.CompilationTask task =
        COMPILER.getTask(
            messages,
            FILES,
            null,
            Stream.concat(Stream.of("-proc:none"), options.stream()).toList(),
            null,
            Arrays.stream(sources).map(Javac::fileOf).toList());
    assertThat(task.call()).as("%s", messages).isTrue();
    return classes;
  }

  private static JavaFileObject fileOf(String source) {
    Matcher name = (PUBLIC_TYPE.matcher(source).find() ? PUBLIC_TYPE : TYPE).matcher(source);
    assertThat(name.find()).as("a type in: %s", source).isTrue();
    return new SimpleJavaFileObject(
        URI.create("text:/" + name.group(1) + ".java"), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return source;
      }
    };
  }
}
