package dev.genet.internal.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.io.FilenameUtils;

/**
 * Writes {@code lib/modules} in the format of HotSpot's {@code libjimage}, version 1.0: a header, a
 * perfect hash table of names, their locations and strings, and then the files. Unlike jlink it
 * adds and changes no class.
 */
final class ModuleImage {
  private static final int MAGIC = 0xCAFEDADA;
  private static final int VERSION = 1 << 16;
  private static final int HEADER_INTS = 7;
  private static final int HASH_MULTIPLIER = 0x01000193;

  private final Map<String, Integer> stringOffsets = new HashMap<>();
  private final ByteArrayOutputStream strings = new ByteArrayOutputStream();
  private final ByteArrayOutputStream locations = new ByteArrayOutputStream();

  private final Map<String, Integer> locationOf = new LinkedHashMap<>();

  private ModuleImage() {
    // Offset 0 of each table stands for nothing.
    offsetOf("");
    locations.write(0);
  }

  /** {@code files} go by names such as {@code /java.base/java/lang/Object.class}. */
  static byte[] of(SortedMap<String, byte[]> files) {
    ModuleImage builder = new ModuleImage();
    byte[] modules = builder.addModules(files.keySet());
    byte[] index = builder.finish(files, modules.length);
    int contents = files.values().stream().mapToInt(bytes -> bytes.length).sum();
    ByteBuffer image = ByteBuffer.allocate(index.length + modules.length + contents);
    image.put(index).put(modules);
    files.values().forEach(image::put);
    return image.array();
  }

  /** The JVM lists this one folder. Returns its contents, which are its children's locations. */
  private byte[] addModules(Set<String> files) {
    List<String> modules = files.stream().map(name -> name.split("/", 3)[1]).distinct().toList();
    ByteBuffer children =
        ByteBuffer.allocate(modules.size() * Integer.BYTES).order(ByteOrder.nativeOrder());
    for (String module : modules) {
      children.putInt(locations.size());
      addLocation("/modules/" + module, List.of("modules", "", module, ""), 0, 0);
    }
    addLocation("/modules", List.of("", "", "/modules", ""), 0, children.capacity());
    return children.array();
  }

  private byte[] finish(SortedMap<String, byte[]> files, long firstPosition) {
    long position = firstPosition;
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      String[] parts = file.getKey().split("/", 3);
      addLocation(
          file.getKey(),
          List.of(
              parts[1],
              FilenameUtils.getPathNoEndSeparator(parts[2]),
              FilenameUtils.getBaseName(parts[2]),
              FilenameUtils.getExtension(parts[2])),
          position,
          file.getValue().length);
      position += file.getValue().length;
    }
    // An odd size, since the hash's low bits depend on little of its seed.
    int size = locationOf.size() | 1;
    int[] redirects = new int[size];
    int[] offsets = new int[size];
    place(redirects, offsets);
    ByteBuffer index =
        ByteBuffer.allocate(
                Integer.BYTES * (HEADER_INTS + 2 * size) + locations.size() + strings.size())
            .order(ByteOrder.nativeOrder());
    IntStream.concat(
            IntStream.of(
                MAGIC, VERSION, 0, locationOf.size(), size, locations.size(), strings.size()),
            IntStream.concat(IntStream.of(redirects), IntStream.of(offsets)))
        .forEachOrdered(index::putInt);
    return index.put(locations.toByteArray()).put(strings.toByteArray()).array();
  }

  /**
   * Attributes by their kinds: module, folder, name, extension, offset, compressed and full size.
   */
  private void addLocation(String name, List<String> parts, long position, int length) {
    locationOf.put(name, locations.size());
    long[] attributes =
        LongStream.concat(
                parts.stream().mapToLong(this::offsetOf), LongStream.of(position, 0, length))
            .toArray();
    for (int i = 0; i < attributes.length; i++) {
      if (attributes[i] != 0) {
        int highestByte = (Long.SIZE - 1 - Long.numberOfLeadingZeros(attributes[i])) / Byte.SIZE;
        locations.write((i + 1) << 3 | highestByte);
        for (int shift = highestByte; shift >= 0; shift--) {
          locations.write((int) (attributes[i] >>> (Byte.SIZE * shift)));
        }
      }
    }
    locations.write(0);
  }

  private int offsetOf(String text) {
    return stringOffsets.computeIfAbsent(
        text,
        key -> {
          int offset = strings.size();
          strings.writeBytes((text + '\0').getBytes(UTF_8));
          return offset;
        });
  }

  /** Names that share a bucket get a seed that parts them. A lone one gets a slot directly. */
  private void place(int[] redirects, int[] offsets) {
    int size = offsets.length;
    List<Map.Entry<Integer, List<String>>> buckets =
        new ArrayList<>(
            locationOf.keySet().stream()
                .collect(
                    Collectors.groupingBy(
                        name -> hash(name, HASH_MULTIPLIER) % size,
                        TreeMap::new,
                        Collectors.toList()))
                .entrySet());
    buckets.sort(Comparator.comparingInt(bucket -> -bucket.getValue().size()));
    int free = 0;
    for (Map.Entry<Integer, List<String>> bucket : buckets) {
      List<String> names = bucket.getValue();
      int[] slots;
      if (names.size() == 1) {
        while (offsets[free] != 0) {
          free++;
        }
        redirects[bucket.getKey()] = -1 - free;
        slots = new int[] {free};
      } else {
        do {
          int seed = ++redirects[bucket.getKey()];
          slots =
              names.stream()
                  .mapToInt(name -> hash(name, seed) % size)
                  .filter(slot -> offsets[slot] == 0)
                  .distinct()
                  .toArray();
        } while (slots.length < names.size());
      }
      for (int i = 0; i < slots.length; i++) {
        offsets[slots[i]] = Objects.requireNonNull(locationOf.get(names.get(i)));
      }
    }
  }

  private static int hash(String name, int seed) {
    int hash = seed;
    for (byte part : name.getBytes(UTF_8)) {
      hash = (hash * HASH_MULTIPLIER) ^ Byte.toUnsignedInt(part);
    }
    return hash & Integer.MAX_VALUE;
  }
}
