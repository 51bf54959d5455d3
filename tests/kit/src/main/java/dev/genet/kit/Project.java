package dev.genet.kit;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** What a user hands to Genet, in a file system in memory: a class path and a genet.xml. */
public final class Project {
  private static final FileSystem MEMORY = Jimfs.newFileSystem(Configuration.unix());
  private static final AtomicInteger COUNT = new AtomicInteger();

  private final Path folder = MEMORY.getPath("/project" + COUNT.incrementAndGet());
  private final List<Path> classPath = new ArrayList<>(List.of(classes()));
  private String mainClass = "Main";

  private Project() {}

  /** Each source is the text of one file. The main class is {@code Main}. */
  public static Project of(String... sources) {
    return new Project().compile(List.of(), sources);
  }

  /** The package of a class of the tests, with the JARs that hold the other classes. */
  public static Project of(Class<?> main, Class<?>... libraries) {
    Project project = new Project().mainClass(main.getName());
    OwnClasses.copyPackage(main, project.classes());
    Arrays.stream(libraries).map(OwnClasses::locationOf).forEach(project::library);
    return project;
  }

  /** The text of a genet.xml. Each rule is XML, or else an entry class beside the main class. */
  public static String xml(String mainClass, String... rules) {
    String prefix = mainClass.substring(0, mainClass.lastIndexOf('.') + 1);
    return Arrays.stream(rules)
        .map(rule -> rule.startsWith("<") ? rule : "<EntryClass>" + prefix + rule + "</EntryClass>")
        .collect(
            Collectors.joining(
                "\n", "<Enclave><MainClass>" + mainClass + "</MainClass>\n", "\n</Enclave>\n"));
  }

  /** Adds classes, with options of javac. */
  public Project compile(List<String> options, String... sources) {
    Javac.compileInto(classes(), options, sources);
    return this;
  }

  public Project mainClass(String name) {
    mainClass = name;
    return this;
  }

  public String mainClass() {
    return mainClass;
  }

  /** Adds a JAR or folder to the end of the class path. */
  public Project library(Path path) {
    classPath.add(path);
    return this;
  }

  /** Adds a resource or a class file. */
  public Project file(String path, byte[] content) {
    Path file = classes().resolve(path);
    try {
      Files.createDirectories(file.getParent());
      Files.write(file, content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  /** Writes genet.xml with the rules, as {@link #xml} takes them, and returns its path. */
  public Path configure(String... rules) {
    try {
      return Files.writeString(folder.resolve("genet.xml"), xml(mainClass, rules));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path classes() {
    return folder.resolve("classes");
  }

  public List<Path> classPath() {
    return List.copyOf(classPath);
  }
}
