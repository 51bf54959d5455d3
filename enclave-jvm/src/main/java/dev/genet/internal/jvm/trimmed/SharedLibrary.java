package dev.genet.internal.jvm.trimmed;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import net.fornwall.jelf.ElfFile;
import net.fornwall.jelf.ElfSectionHeader;
import net.fornwall.jelf.ElfSymbol;
import org.jspecify.annotations.Nullable;

/** An x86-64 shared library, by the addresses at which its parts are loaded. */
final class SharedLibrary {
  private static final int RELOCATION_BYTES = 24;
  private static final int GLOB_DAT = 6;
  private static final int JUMP_SLOT = 7;

  /** Version 1, with a 4-byte pointer, a 4-byte count, and pairs of 4-byte offsets. */
  private static final int USUAL_UNWIND_HEADER = 0x3b031b01;

  private final ByteBuffer bytes;
  private final List<ElfSectionHeader> loaded = new ArrayList<>();
  final ElfSectionHeader code;

  /** Where each function starts, and where the last one ends. */
  final NavigableSet<Long> boundaries = new TreeSet<>();

  final Map<String, Long> exports = new HashMap<>();

  /** For each slot through which the library calls what it exports itself. */
  final Map<Long, Long> targetOfSlot = new HashMap<>();

  /** What data may point to. */
  final List<Long> pointers = new ArrayList<>();

  SharedLibrary(byte[] file) {
    bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
    ElfFile elf = ElfFile.from(file);
    code = elf.firstSectionByName(".text").header;
    ElfSymbol[] symbols = elf.getDynamicSymbolTableSection().symbols;
    for (ElfSymbol symbol : symbols) {
      if (symbol.st_shndx != 0 && isCode(symbol.st_value)) {
        exports.put(symbol.getName(), symbol.st_value);
      }
    }
    boundaries.addAll(List.of(code.sh_addr, code.sh_addr + code.sh_size));
    for (int i = 1; i < elf.e_shnum; i++) {
      ElfSectionHeader section = elf.getSection(i).header;
      if (section.sh_addr == 0 || section.sh_type == ElfSectionHeader.SHT_NOBITS) {
        continue;
      }
      loaded.add(section);
      if (section.sh_type == ElfSectionHeader.SHT_RELA) {
        readRelocations(section, symbols);
      } else if (".eh_frame_hdr".equals(section.getName())) {
        readFunctionStarts(section);
      } else if ((section.sh_flags & 1) != 0) {
        // Packed relocations leave their pointers in the writable data itself.
        for (long at = -section.sh_addr & 7; at + 8 <= section.sh_size; at += 8) {
          pointers.add(bytes.getLong((int) (section.sh_offset + at)));
        }
      }
    }
  }

  boolean isCode(long address) {
    return address >= code.sh_addr && address < code.sh_addr + code.sh_size;
  }

  @Nullable ElfSectionHeader sectionAt(long address) {
    return loaded.stream()
        .filter(one -> address >= one.sh_addr && address < one.sh_addr + one.sh_size)
        .findFirst()
        .orElse(null);
  }

  /** The bytes from the address to the end of its section. */
  ByteBuffer from(long address, ElfSectionHeader section) {
    long skipped = address - section.sh_addr;
    return bytes
        .slice((int) (section.sh_offset + skipped), (int) (section.sh_size - skipped))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  private void readRelocations(ElfSectionHeader section, ElfSymbol[] symbols) {
    ByteBuffer table = from(section.sh_addr, section);
    while (table.remaining() >= RELOCATION_BYTES) {
      long slot = table.getLong();
      int type = table.getInt();
      long target = symbols[table.getInt()].st_value + table.getLong();
      if (type == GLOB_DAT || type == JUMP_SLOT) {
        targetOfSlot.put(slot, target);
      } else {
        pointers.add(target);
      }
    }
  }

  /** A stripped library still lists its functions, for unwinding. */
  private void readFunctionStarts(ElfSectionHeader section) {
    ByteBuffer table = from(section.sh_addr, section);
    int count = table.getInt(0) == USUAL_UNWIND_HEADER ? table.getInt(8) : 0;
    for (int i = 0; i < count; i++) {
      long start = section.sh_addr + table.getInt(12 + 8 * i);
      if (isCode(start)) {
        boundaries.add(start);
      }
    }
  }
}
