package dev.genet.internal.audit;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.fornwall.jelf.ElfFile;
import net.fornwall.jelf.ElfSectionHeader;

/** Compares a native library of a trimmed JVM with the JDK's. */
final class ErasedLibrary {
  private static final byte BREAKPOINT = (byte) 0xcc;

  private ErasedLibrary() {}

  /** Whether they differ only in whole functions, which are all breakpoints in the library. */
  static boolean isMadeFrom(Path library, Path original) throws IOException {
    if (!Files.isRegularFile(original) || Files.size(original) != Files.size(library)) {
      return false;
    }
    byte[] expected = Files.readAllBytes(original);
    byte[] found = Files.readAllBytes(library);
    int[] edges = edgesOfFunctions(expected);
    for (int i = 1; i < edges.length; i++) {
      if (IntStream.range(edges[i - 1], edges[i]).allMatch(at -> found[at] == BREAKPOINT)) {
        Arrays.fill(expected, edges[i - 1], edges[i], BREAKPOINT);
      }
    }
    return Arrays.equals(expected, found);
  }

  /** As offsets in the file, from its table for unwinding. */
  private static int[] edgesOfFunctions(byte[] library) {
    ElfFile elf = ElfFile.from(library);
    ElfSectionHeader text = elf.firstSectionByName(".text").header;
    ElfSectionHeader index = elf.firstSectionByName(".eh_frame_hdr").header;
    ByteBuffer table =
        ByteBuffer.wrap(library)
            .slice((int) index.sh_offset, (int) index.sh_size)
            .order(ByteOrder.LITTLE_ENDIAN);
    IntStream starts =
        IntStream.range(0, table.getInt(8))
            .map(row -> (int) (index.sh_addr + table.getInt(12 + 8 * row) - text.sh_addr))
            .filter(start -> start > 0 && start < text.sh_size);
    return IntStream.concat(starts, IntStream.of(0, (int) text.sh_size))
        .map(start -> start + (int) text.sh_offset)
        .sorted()
        .toArray();
  }
}
