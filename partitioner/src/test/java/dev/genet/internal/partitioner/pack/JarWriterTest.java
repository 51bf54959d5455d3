package dev.genet.internal.partitioner.pack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JarWriterTest {
  /** From 65,535 entries on, a JAR has another ending. */
  @ParameterizedTest
  @ValueSource(ints = {0, 30, 65_535})
  void writesWhatTheJdkWould(int count, @TempDir Path folder) throws IOException {
    Random random = new Random(1);
    Map<String, Deflated> entries = new TreeMap<>();
    SortedMap<String, byte[]> files = new TreeMap<>();
    Deflated empty = Deflated.of(new byte[0]);
    for (int i = 0; i < count; i++) {
      byte[] bytes = new byte[i < 20 ? 1 << i : 0];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = (byte) random.nextInt(7);
      }
      files.put("größe/" + i, bytes);
      entries.put("größe/" + i, bytes.length == 0 ? empty : Deflated.of(bytes));
    }
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(expected)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        ZipEntry entry = new ZipEntry(file.getKey());
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        out.putNextEntry(entry);
        out.write(file.getValue());
      }
    }
    JarWriter.write(folder.resolve("a.jar"), List.of(entries));
    assertThat(Arrays.mismatch(Files.readAllBytes(folder.resolve("a.jar")), expected.toByteArray()))
        .isEqualTo(-1);
  }
}
