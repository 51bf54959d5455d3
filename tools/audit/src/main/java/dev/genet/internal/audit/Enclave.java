package dev.genet.internal.audit;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.lang.module.InvalidModuleDescriptorException;
import java.lang.module.ModuleDescriptor;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.bcel.Const;
import org.apache.bcel.classfile.ClassFormatException;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** An output folder that is as it was signed, with its classes and tables parsed. */
public final class Enclave {
  private static final byte[] ELF = {0x7f, 'E', 'L', 'F'};
  private static final String TABLES = "META-INF/genet/";

  private static final String MODULES = TABLES + "modules/";
  private static final int MAJOR_VERSION = 6;

  final Path folder;
  final Verdict verdict;
  final Map<String, ClassFile> classes = new TreeMap<>();

  /** The SHA-256 of each other file of enclave.jar, but for Genet's tables and the signature. */
  final Map<String, String> resources = new TreeMap<>();

  /** Those of the resources that are in the format of Linux's libraries and programs. */
  final List<String> nativeResources = new ArrayList<>();

  /** The SHA-256 of each file that belongs to a module, by its name in the module image. */
  final Map<String, String> moduleFiles = new TreeMap<>();

  /** The SHA-256 of each of Genet's tables, by its file's name. */
  final Map<String, String> digestOfTable = new HashMap<>();

  private final Map<String, String> digestOfClass = new HashMap<>();
  private final Map<String, String> moduleOfPackage = new HashMap<>();
  private final Map<String, Set<String>> supertypes = new HashMap<>();

  /** Of its Java, as {@code javac --release} takes it. */
  final int release;

  final Boundary boundary;
  final Origin origin;
  final Jail jail;
  final InputAutomaton inputs;
  final @Nullable Logs logs;

  private Enclave(Path folder, Verdict verdict) throws IOException {
    this.folder = folder;
    this.verdict = verdict;
    jail = Jail.in(folder);
    origin = new Gson().fromJson(Files.readString(folder.resolve("provenance.json")), Origin.class);
    Map<String, byte[]> tables = new HashMap<>();
    Map<String, String> classDigests = new HashMap<>();
    try (ZipFile jar = new ZipFile(folder.resolve("enclave.jar").toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        byte[] bytes = jar.getInputStream(entry).readAllBytes();
        if (name.endsWith(".class") && !name.startsWith("META-INF/")) {
          ClassFile type = ClassFile.parse(bytes);
          classes.put(type.name(), type);
          String digest = Sha256.of(bytes);
          classDigests.put(name, digest);
          digestOfClass.put(type.name(), digest);
        } else if (name.matches(TABLES + "\\w+\\.bin")) {
          tables.put(name.substring(TABLES.length()), bytes);
        } else if (!entry.isDirectory() && !name.matches("META-INF/(MANIFEST\\.MF|GENET\\.\\w+)")) {
          resources.put(name, Sha256.of(bytes));
          if (bytes.length > ELF.length && Arrays.equals(ELF, Arrays.copyOf(bytes, ELF.length))) {
            nativeResources.add(name);
          }
        }
        if (name.matches(MODULES + "[^/]+/module-info")) {
          ModuleDescriptor module = ModuleDescriptor.read(asOfJava9(bytes));
          module.packages().forEach(owned -> moduleOfPackage.put(owned, module.name()));
        }
      }
    }
    resources.forEach(
        (name, digest) -> {
          if (name.startsWith(MODULES)) {
            moduleFiles.put(
                "/" + name.substring(MODULES.length()).replaceFirst("/module-info$", "$0.class"),
                digest);
          }
        });
    classDigests.forEach(
        (name, digest) -> {
          String module =
              moduleOfPackage.get(FilenameUtils.getPathNoEndSeparator(name).replace('/', '.'));
          if (module != null) {
            moduleFiles.put("/" + module + "/" + name, digest);
          }
        });
    if (origin.formatVersion() != 1) {
      throw new IOException("a later Genet wrote it");
    }
    release = releaseOf(folder);
    tables.forEach((name, bytes) -> digestOfTable.put(name, Sha256.of(bytes)));
    boundary = Boundary.parse(tables.getOrDefault("boundary.bin", new byte[0]));
    logs = Logs.parse(tables.get("logs.bin"));
    inputs =
        new InputAutomaton(
            tables.getOrDefault("profiles.bin", new byte[0]), boundary, origin.jdkCodecs());
  }

  /** This JVM would refuse a later version than its own, though the format is the same. */
  private static ByteBuffer asOfJava9(byte[] descriptor) {
    return ByteBuffer.wrap(descriptor).putShort(MAJOR_VERSION, Const.MAJOR_9);
  }

  private static int releaseOf(Path folder) throws IOException {
    return Pattern.compile("(?m)^JAVA_VERSION=\"(\\d{1,3})")
        .matcher(Files.readString(folder.resolve("runtime/release")))
        .results()
        .map(found -> Integer.parseInt(found.group(1)))
        .findFirst()
        .orElseThrow();
  }

  /** Refuses a folder that is not as it was signed, since nothing read from it could be trusted. */
  public static Enclave open(Path folder) {
    return open(folder, FolderVerifier.verify(folder));
  }

  static Enclave open(Path folder, Verdict verdict) {
    if (!verdict.problems().isEmpty()) {
      throw new AuditException(
          folder
              + " is not as it was signed: "
              + verdict.problems().get(0)
              + " Restore it, or run genet partition again. [GEN801]");
    }
    try {
      return new Enclave(folder, verdict);
    } catch (IOException
        | ClassFormatException
        | InvalidModuleDescriptorException
        | JsonParseException
        | BufferUnderflowException
        | IndexOutOfBoundsException
        | NoSuchElementException e) {
      throw new AuditException(
          folder
              + " cannot be read ("
              + e
              + "). Use the Genet that built it, or a later one. [GEN401]");
    }
  }

  /** The application's and its libraries', and those that the build generated. */
  Stream<ClassFile> programClasses() {
    return classes.values().stream().filter(type -> !type.isGenets() && !isJdks(type));
  }

  /** Whether both have this class of this enclave's, byte for byte. */
  boolean sharesWith(Enclave other, String name) {
    return Objects.equals(digestOfClass.get(name), other.digestOfClass.get(name));
  }

  boolean isJdks(ClassFile type) {
    return !type.isGenets() && moduleOfPackage.containsKey(type.parsed.getPackageName());
  }

  /** Whether it is the JDK's or the runtime's. An integration's class is neither. */
  boolean isInModule(ClassFile type) {
    return moduleOfPackage.containsKey(type.parsed.getPackageName());
  }

  boolean isInterface(String name) {
    ClassFile type = classes.get(name);
    return type != null && type.isInterface();
  }

  /** Whether enclave.jar lacks the class, or has it from the JDK. */
  boolean isForeign(String name) {
    ClassFile type = classes.get(name);
    return type == null || isJdks(type);
  }

  /** For a class of the JDK, its module. */
  String sourceOf(ClassFile type) {
    return Objects.requireNonNull(moduleOfPackage.get(type.parsed.getPackageName()));
  }

  List<String> insecureOptions() {
    return Stream.concat(boundary.insecureOptions().stream(), jail.insecureOptions().stream())
        .toList();
  }

  public long classCount() {
    return classes.size();
  }

  public long methodCount() {
    return classes.values().stream().mapToLong(type -> type.kept().count()).sum();
  }

  /** A class and its supertypes, by name, as far as enclave.jar shows them. */
  Set<String> supertypesOf(String name) {
    return supertypes.computeIfAbsent(name, this::findSupertypes);
  }

  private Set<String> findSupertypes(String name) {
    List<String> all = new ArrayList<>(List.of(name));
    for (int i = 0; i < all.size(); i++) {
      ClassFile type = classes.get(all.get(i));
      if (type != null) {
        type.directSupertypes().filter(parent -> !all.contains(parent)).forEachOrdered(all::add);
      }
    }
    return new LinkedHashSet<>(all);
  }

  /** The declaration in enclave.jar that a reference leads to, or else the reference. */
  Member resolve(Member reference) {
    return supertypesOf(reference.owner()).stream()
        .map(classes::get)
        .filter(type -> type != null && type.declares(reference))
        .min(Comparator.comparing(ClassFile::isInterface))
        .map(type -> reference.in(type.name()))
        .orElse(reference);
  }
}
