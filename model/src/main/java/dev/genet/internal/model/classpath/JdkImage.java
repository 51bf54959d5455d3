package dev.genet.internal.model.classpath;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Platform;
import dev.genet.internal.model.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The JDK that the enclave will run on. */
public final class JdkImage implements Closeable {
  private static final String REMEDY =
      " Name a JDK " + JdkTarget.releases() + " with --jdk, or with a toolchain.";

  private final Path home;
  private final String version;
  private final JdkTarget target;
  private final FileSystem modules;
  private final SortedMap<String, JdkModule> byName = new TreeMap<>();
  private final Map<String, JdkModule> moduleOfPackage = new HashMap<>();
  private final SortedSet<String> exported = new TreeSet<>();

  public JdkImage(Path home) {
    Platform.requireLinux();
    this.home = home;
    target = targetOf(home);
    version = versionOf(home);
    try {
      // Naming a home loads that JDK's reader anew, which the JIT then compiles anew.
      boolean isOwn = Files.isSameFile(home, Path.of(System.getProperty("java.home")));
      modules =
          FileSystems.newFileSystem(
              URI.create("jrt:/"), isOwn ? Map.of() : Map.of("java.home", home.toString()));
      for (Path module : list(modules.getPath("/modules"))) {
        index(new JdkModule(module));
      }
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(
          home, "has modules that cannot be read (" + e + ")." + REMEDY + " [GEN411]");
    }
  }

  /** Refuses what is no JDK, or none that an enclave can run on. */
  public static JdkTarget targetOf(Path home) {
    if (!isJdk(home)) {
      throw new BadInputException(
          home, "is not the home of a HotSpot JDK for Linux." + REMEDY + " [GEN411]");
    }
    String version = versionOf(home);
    return targetOf(version)
        .orElseThrow(
            () ->
                new BadInputException(
                    home,
                    "is Java "
                        + version
                        + ", and the enclave needs "
                        + JdkTarget.releases()
                        + "."
                        + REMEDY
                        + " [GEN411]"));
  }

  public static boolean isSuitable(Path home) {
    return isJdk(home) && targetOf(versionOf(home)).isPresent();
  }

  private static Optional<JdkTarget> targetOf(String version) {
    return JdkTarget.of(NumberUtils.toInt(version.replaceFirst("\\D.*", "")));
  }

  private static boolean isJdk(Path home) {
    return Files.isRegularFile(home.resolve("release"))
        && Stream.of("bin/java", "lib/classlist", "lib/server/libjvm.so")
            .allMatch(file -> Files.exists(home.resolve(file)));
  }

  private static String versionOf(Path home) {
    Matcher line =
        Pattern.compile("(?m)^JAVA_VERSION=\"(.*)\"")
            .matcher(TextFiles.read(home.resolve("release")));
    return line.find() ? line.group(1) : "of unknown version";
  }

  public Path home() {
    return home;
  }

  public JdkTarget target() {
    return target;
  }

  public String version() {
    return version;
  }

  /** The JVM never looks on the class path for a class in such a package. */
  public boolean ownsPackageOf(String className) {
    return moduleOfPackage.containsKey(packageOf(className));
  }

  /** Whether a class that the rules name may be absent, because modules were left out. */
  public boolean mayLack(String className) {
    return !byName.keySet().containsAll(target.namedModules()) && !ownsPackageOf(className);
  }

  public SortedMap<String, JdkModule> modules() {
    return Collections.unmodifiableSortedMap(byName);
  }

  /** Null if the JDK has no such class. */
  public @Nullable JdkModule moduleOf(String className) {
    JdkModule module = moduleOfPackage.get(packageOf(className));
    return module != null && module.has(className + ".class") ? module : null;
  }

  public byte @Nullable [] read(String className) {
    JdkModule module = moduleOf(className);
    return module == null ? null : module.read(className + ".class");
  }

  /** By internal name. */
  public Stream<String> classNames() {
    return byName.values().stream().flatMap(JdkModule::classNames);
  }

  /** The classes of all packages that any program may use. */
  public Stream<String> exportedClasses() {
    return classNames().filter(name -> exported.contains(packageOf(name)));
  }

  /** The names that its {@code TimeZone} knows: its rules' regions, and Java's short names. */
  public List<String> zoneIds() {
    Path rules = home.resolve("lib/tzdb.dat");
    try (DataInputStream in =
        new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(rules)))) {
      in.readByte(); // The format's version
      in.readUTF(); // "TZDB"
      readTexts(in); // The versions of the rules
      return Stream.concat(readTexts(in).stream(), ZoneId.SHORT_IDS.keySet().stream().sorted())
          .distinct()
          .toList();
    } catch (IOException e) {
      throw TextFiles.unreadable(rules, e);
    }
  }

  private static List<String> readTexts(DataInputStream in) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = in.readShort(); left > 0; left--) {
      texts.add(in.readUTF());
    }
    return texts;
  }

  @Override
  public void close() throws IOException {
    modules.close();
  }

  private void index(JdkModule module) {
    ModuleDescriptor descriptor = module.descriptor();
    byName.put(descriptor.name(), module);
    descriptor.packages().forEach(name -> moduleOfPackage.put(name.replace('.', '/'), module));
    if (descriptor.name().startsWith("java.") && !descriptor.name().equals("java.desktop")) {
      descriptor.exports().stream()
          .filter(export -> !export.isQualified())
          .forEach(export -> exported.add(export.source().replace('.', '/')));
    }
  }

  private static List<Path> list(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.distinct().sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String packageOf(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('/')));
  }
}
