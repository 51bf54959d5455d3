package dev.genet.system.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a boundary needs of the shredded JDK and of a real process. */
class BoundaryIT {
  @TempDir Path folder;

  @Slow
  @Test
  void entryClassOnAbstractListCanBeIteratedAndJdkEnumsLeave() throws IOException {
    App.compile(
            folder,
            "public class Main { public static void main(String[] a) { System.out.println(new Entry().stream().toList() + \"\" + new Entry().subList(1, 2) + Entry.units().length); } }",
            "class Entry extends java.util.AbstractList<Integer> { static Object[] units() { return java.util.concurrent.TimeUnit.values(); } public int size() { return 3; } public Integer get(int i) { return i * i; } }")
        .partition("Entry")
        .same();
  }

  @Test
  void nativeLibraryIsPackedAndSigned() throws IOException {
    App app =
        App.compile(
            folder,
            "public class Main { public static void main(String[] a) { System.out.println(Entry.twice(21)); } }",
            "class Entry { static { System.loadLibrary(\"twice\"); } static native int twice(int value); }");
    Files.writeString(
        folder.resolve("twice.c"),
        "int Java_Entry_twice(void *env, void *owner, int value) { return 2 * value; }");
    Outcome.of(
            new ProcessBuilder("cc", "-shared", "-fPIC", "-o", "libtwice.so", "twice.c")
                .directory(folder.toFile()))
        .succeeded();
    app.jvmOptions.add("-Djava.library.path=" + folder);

    assertThat(app.partition("Entry").partitioned().err())
        .contains("EnclaveException", "<NativeLibrary>");
    assertThat(app.partition("Entry", "<NativeLibrary>libtwice.so</NativeLibrary>").same())
        .isEqualTo("42\n");
    assertThat(app.report().warnings()).isEmpty();
    assertThat(Files.readString(app.output.resolve("digests.txt")))
        .contains("runtime/native/libtwice.so");

    String linkedToAnother =
        "cc -shared -o libgone.so twice.c && cc -shared -o libtwice.so twice.c -Wl,--no-as-needed -L. -lgone";
    Outcome.of(new ProcessBuilder("sh", "-c", linkedToAnother).directory(folder.toFile()))
        .succeeded();
    assertThat(
            app.partition("Entry", "<NativeLibrary>libtwice.so</NativeLibrary>")
                .partitioned()
                .err())
        .contains("needs the system library libgone.so");
    assertThat(app.report().systemLibraries()).contains("libgone.so");
  }
}
