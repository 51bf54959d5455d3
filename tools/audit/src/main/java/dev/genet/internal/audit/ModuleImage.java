package dev.genet.internal.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;

/** Reads {@code runtime/lib/modules}, from which the JVM loads the JDK and Genet's runtime. */
final class ModuleImage {
  static final String FILE = "runtime/lib/modules";

  private static final int HEADER = 28;
  private static final int MODULE = 1;
  private static final int FOLDER = 2;
  private static final int NAME = 3;
  private static final int EXTENSION = 4;
  private static final int OFFSET = 5;
  private static final int COMPRESSED = 6;
  private static final int SIZE = 7;

  private final ByteBuffer image;
  private final int slots;
  private final int locations;
  private final int strings;
  private final int contents;

  private ModuleImage(byte[] bytes) {
    image = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    slots = image.getInt(16);
    locations = HEADER + 2 * Integer.BYTES * slots;
    strings = locations + image.getInt(20);
    contents = strings + image.getInt(24);
  }

  /** How the image differs from the modules of enclave.jar. */
  static List<String> problemsOf(Enclave enclave) {
    Map<String, String> expected = new TreeMap<>(enclave.moduleFiles);
    List<String> problems = new ArrayList<>();
    try {
      ModuleImage reader = new ModuleImage(Files.readAllBytes(enclave.folder.resolve(FILE)));
      // A lookup can only end at a slot, so these are all that the JVM can find.
      for (int slot = 0; slot < reader.slots; slot++) {
        int[] location = reader.locationIn(slot);
        String name = reader.nameOf(location);
        if (location[NAME] != 0
            && !name.matches("(/modules/[^/]+|///?modules)")
            && !reader.digestOf(location).equals(expected.remove(name))) {
          problems.add(FILE + " has a " + name + " that enclave.jar does not.");
        }
      }
    } catch (IOException | IndexOutOfBoundsException e) {
      return List.of(FILE + " cannot be read (" + e + ").");
    }
    expected.keySet().forEach(name -> problems.add(FILE + " lacks " + name + "."));
    return problems;
  }

  private int[] locationIn(int slot) {
    int[] attributes = new int[SIZE + 1];
    int at = locations + image.getInt(HEADER + Integer.BYTES * (slots + slot));
    for (int head; (head = Byte.toUnsignedInt(image.get(at++))) >= Byte.SIZE; ) {
      long value = 0;
      for (int i = 0; i <= head % Byte.SIZE; i++) {
        value = value << Byte.SIZE | Byte.toUnsignedInt(image.get(at++));
      }
      attributes[head / Byte.SIZE] =
          Objects.checkIndex((int) Math.min(value, Integer.MAX_VALUE), image.capacity());
    }
    return attributes;
  }

  private String nameOf(int[] location) {
    String folder = text(location[FOLDER]);
    String extension = text(location[EXTENSION]);
    return "/"
        + text(location[MODULE])
        + "/"
        + (folder.isEmpty() ? "" : folder + "/")
        + text(location[NAME])
        + (extension.isEmpty() ? "" : "." + extension);
  }

  private String digestOf(int[] location) throws IOException {
    return location[COMPRESSED] != 0
        ? ""
        : DigestUtils.sha256Hex(
            new ByteArrayInputStream(image.array(), contents + location[OFFSET], location[SIZE]));
  }

  private String text(int offset) {
    int end = strings + offset;
    while (image.get(end) != 0) {
      end++;
    }
    return new String(image.array(), strings + offset, end - strings - offset, UTF_8);
  }
}
