package dev.genet.system.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.partitioner.report.Report;
import dev.genet.kit.Project;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Jars;
import dev.genet.kit.harness.Prerequisites;
import dev.genet.kit.loopback.Loopback;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Class paths as they really are. */
class ClassPathIT {
  private static final String MAIN =
      "package p; public class Main { public static void main(String[] a) { System.out.println(new Entry().run()); } }";

  @TempDir Path folder;

  private static String entry(String expression) {
    return "package p; public class Entry { public String run() { return \"\" + "
        + expression
        + "; } }";
  }

  private static String library(String name, String value) {
    return "package lib; public class "
        + name
        + " { public static String get() { return \""
        + value
        + "\"; } }";
  }

  private Path jarOf(String name, String manifest, String... sources) throws IOException {
    return Jars.pack(
        App.javac(folder.resolve("build").resolve(name), List.of(), sources),
        folder.resolve(name),
        manifest);
  }

  private App appOn(List<Path> libraries, Path in, String... sources) throws IOException {
    App app = App.empty(in).mainClass("p.Main");
    App.javac(
        app.classes,
        List.of("-cp", libraries.stream().map(Path::toString).collect(Collectors.joining(":"))),
        sources);
    return app;
  }

  @Test
  void wildcardsListsManifestsAndMultiReleaseJars() throws Exception {
    Path hidden =
        jarOf(
            "more libs/hid den é.jar", "Implementation-Version: 4.2", library("Hidden", "hidden"));
    Path first =
        jarOf(
            "lib é/a.jar",
            "Class-Path: ../more%20libs/hid%20den%20é.jar absent.jar",
            library("Twice", "first"));
    Path second = jarOf("second.jar", "", library("Twice", "second"));
    Path versions = App.javac(folder.resolve("versions"), List.of(), library("Versioned", "base"));
    App.javac(
        versions.resolve("META-INF/versions/11"),
        List.of("--release", "11"),
        library("Versioned", "eleven"));
    App.javac(
        versions.resolve("META-INF/versions/" + (Runtime.version().feature() + 1)),
        List.of(),
        library("Versioned", "too new"));
    Files.write(
        versions.resolve("module-info.class"),
        Files.readAllBytes(
            FileSystems.getFileSystem(URI.create("jrt:/"))
                .getPath("/modules/java.se/module-info.class")));
    Path multi = folder.resolve("lib é/multi.jar");
    try (FileSystem jar = FileSystems.newFileSystem(multi, Map.of("create", "true"));
        Stream<Path> files = Files.walk(versions)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path target = jar.getPath("/", versions.relativize(file).toString());
        Files.createDirectories(target.getParent());
        Files.copy(file, target);
      }
      Files.writeString(
          jar.getPath("META-INF/MANIFEST.MF"), "Manifest-Version: 1.0\nMulti-Release: true\n");
    }

    App app =
        appOn(
            List.of(hidden, first, multi),
            folder.resolve("my app é"),
            MAIN,
            entry(
                "lib.Hidden.get() + lib.Twice.get() + lib.Versioned.get() + lib.Hidden.class.getPackage().getImplementationVersion()"));
    List<String> plainPath = List.of(folder + "/lib é/*", second.toString());
    app.classPath.add(
        "@"
            + Files.writeString(
                folder.resolve("cp.txt"), "\ufeff" + String.join("\r\n", plainPath) + "\r\n"));
    app.partition("Entry");
    app.classPath.remove(1);
    app.classPath.addAll(plainPath);

    assertThat(app.same()).startsWith("hiddenfirsteleven");
    assertThat(app.report().duplicateClasses())
        .containsExactly(new Report.Duplicate("lib.Twice", "a.jar", List.of("second.jar")));
  }

  @Slow
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void entryClassInASignedOrSealedJar(boolean signed) throws IOException {
    Path jar =
        jarOf(
            "app.jar",
            "Implementation-Title: App\nSealed: " + !signed,
            MAIN,
            entry("getClass().getPackage().getImplementationTitle()"));
    if (signed) {
      Jars.sign(jar, Jars.addKey(folder.resolve("keys"), "vendor", "EC"), "vendor", "VENDOR");
    }
    App app = App.empty(folder).mainClass("p.Main");
    app.classPath.add(jar.toString());
    assertThat(app.partition("Entry").same()).isEqualTo("App\n");
  }

  @Slow
  @Test
  void missingDependencyFailsOnlyIfUsed() throws IOException {
    Path optional = jarOf("optional.jar", "", library("Optional", "present"));
    App app =
        appOn(
            List.of(optional),
            folder,
            "package p; public class Main { public static void main(String[] a) { Entry e = new Entry(); System.out.println(e.run(false));"
                + " try { e.run(true); } catch (NoClassDefFoundError n) { System.out.println(n + \" \" + n.getCause()); } } }",
            "package p; public class Entry { String run(boolean use) { return use ? lib.Optional.get() : \"without\"; } }");
    assertThat(app.partition("Entry").same())
        .contains("without", "NoClassDefFoundError: lib/Optional");
    assertThat(app.report().missingClasses())
        .containsExactly(new Report.Missing("lib.Optional", List.of("p.Entry#run(boolean)")));
  }

  @Test
  void malformedGenericSignaturesCountAsAbsent() throws Exception {
    Project project =
        Project.of(
            "package p; public class Main { public static void main(String[] a) { Entry e = new Entry(); System.out.println(e.open(new Box()) + e.name(\"b\")); } }",
            "package p; public class Base<T> { public String name(T any) { return any.toString(); } }",
            "package p; public class Box extends java.util.ArrayList<String> { java.util.List<String> names = java.util.List.of(\"a\"); }",
            "package p; public class Entry extends Base<String> { public <B extends Box> String open(B box) { return box.names.get(0); } }");
    for (String name : List.of("Base", "Box", "Entry")) {
      Path file = project.classes().resolve("p/" + name + ".class");
      ClassNode type = new ClassNode();
      new ClassReader(Files.readAllBytes(file)).accept(type, 0);
      type.signature = "<?";
      type.fields.forEach(field -> field.signature = "?");
      type.methods.forEach(method -> method.signature = "(?");
      ClassWriter obfuscated = new ClassWriter(0);
      type.accept(obfuscated);
      Files.write(file, obfuscated.toByteArray());
    }
    assertThat(new Loopback(folder, project.mainClass("p.Main"), "Entry").same()).contains("ab");
  }

  @Slow
  @Test
  void oldSubroutinesAreRead() throws Exception {
    ClassWriter old = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    old.visit(Opcodes.V1_1, Opcodes.ACC_PUBLIC, "lib/Old", null, "java/lang/Object", null);
    MethodVisitor code =
        old.visitMethod(
            Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "get", "()Ljava/lang/Object;", null, null);
    Label subroutine = new Label();
    code.visitJumpInsn(Opcodes.JSR, subroutine);
    code.visitVarInsn(Opcodes.ALOAD, 1);
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        "java/lang/Class",
        "forName",
        "(Ljava/lang/String;)Ljava/lang/Class;",
        false);
    code.visitInsn(Opcodes.ARETURN);
    code.visitLabel(subroutine);
    code.visitVarInsn(Opcodes.ASTORE, 0);
    code.visitLdcInsn("p.Named");
    code.visitVarInsn(Opcodes.ASTORE, 1);
    code.visitVarInsn(Opcodes.RET, 0);
    code.visitMaxs(0, 0);
    Path library = folder.resolve("old");
    Files.write(
        Files.createDirectories(library.resolve("lib")).resolve("Old.class"), old.toByteArray());

    App app =
        appOn(List.of(library), folder, MAIN, entry("lib.Old.get()"), "package p; class Named {}");
    app.classPath.add(library.toString());
    assertThat(app.partition("Entry").same()).isEqualTo("class p.Named\n");
  }

  @Test
  void newerAndDamagedClassesAreNamed() throws IOException {
    App app =
        App.compile(folder, MAIN, entry("lib.Used.get()"), library("Used", ""))
            .mainClass("p.Main")
            .configure("Entry");
    Path used = app.classes.resolve("lib/Used.class");
    byte[] bytes = Files.readAllBytes(used);
    int own = Runtime.version().feature();
    bytes[7]++;
    Files.write(used, bytes);
    assertThat(app.tryPartition().refused())
        .contains("lib.Used", "Java " + (own + 1), "--release " + own);
    bytes[7]--;
    Files.write(used, Arrays.copyOf(bytes, 40));
    assertThat(app.tryPartition().refused()).contains("lib.Used", "damaged");
  }

  @Test
  void damagedJarIsNamed() throws IOException {
    App app = App.compile(folder, MAIN, entry("1")).mainClass("p.Main").configure("Entry");
    Path jar = jarOf("cut.jar", "", library("Cut", ""));
    Files.write(jar, Arrays.copyOf(Files.readAllBytes(jar), 300));
    app.classPath.add(jar.toString());
    assertThat(app.tryPartition().refused()).contains("cut.jar: is damaged");
  }

  @Test
  void hostMayRunJava8() throws IOException {
    Path home = Prerequisites.requireJava(8, "ClassPathIT#hostMayRunJava8");
    App app = App.empty(folder).mainClass("p.Main");
    App.javac(
        app.classes,
        List.of("--release", "8"),
        """
        package p; import java.util.*;
        public class Main { public static void main(String[] a) {
          Map<String, Object> map = new LinkedHashMap<>(); map.put("when", java.time.LocalDate.of(2000, 1, 2));
          try { new Entry().fill(Collections.unmodifiableList(Arrays.asList(1, 2)), map); }
          catch (Entry.Full e) { System.out.println(map + " " + e.getMessage() + " " + e.getCause()); } } }
        """,
        """
        package p; import java.util.*;
        class Entry {
          static class Full extends Exception { Full(Throwable c) { super("full", c); } public String getMessage() { return super.getMessage() + "!"; } }
          void fill(List<Integer> list, Map<String, Object> map) throws Full { map.put("list", new TreeSet<>(list)); throw new Full(new NumberFormatException("n")); } }
        """);
    app.hostOnJava8(home).partition("Entry").same();
  }
}
