package dev.genet.internal.jvm.trimmed;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import net.fornwall.jelf.ElfSectionHeader;

/**
 * Overwrites the functions of a library that nothing reaches. It decodes no instructions: any bytes
 * that could be a call, a jump or an address count as one, which can only keep too much.
 */
final class FunctionEraser {
  private static final byte BREAKPOINT = (byte) 0xcc;
  private static final int STUB_BYTES = 16;
  private static final long EXECUTABLE = 4;

  private final SharedLibrary library;
  private final Set<Long> reached = new HashSet<>();
  private final Deque<Long> unread = new ArrayDeque<>();

  private FunctionEraser(SharedLibrary library) {
    this.library = library;
  }

  /** Changes the bytes in place. */
  static void erase(byte[] file, Predicate<String> isCalledFromOutside) {
    SharedLibrary library = new SharedLibrary(file);
    FunctionEraser eraser = new FunctionEraser(library);
    library.pointers.forEach(eraser::reach);
    library.exports.forEach(
        (name, address) -> {
          if (isCalledFromOutside.test(name)) {
            eraser.reach(address);
          }
        });
    while (!eraser.unread.isEmpty()) {
      eraser.read(eraser.unread.pop());
    }
    for (long start : library.boundaries.headSet(library.boundaries.last())) {
      ByteBuffer function = eraser.functionAt(start);
      while (!eraser.reached.contains(start) && function.hasRemaining()) {
        function.put(BREAKPOINT);
      }
    }
  }

  private ByteBuffer functionAt(long start) {
    long end = Objects.requireNonNull(library.boundaries.higher(start));
    return library.from(start, library.code).limit((int) (end - start));
  }

  private void reach(long address) {
    if (library.isCode(address)) {
      Long start = Objects.requireNonNull(library.boundaries.floor(address));
      if (reached.add(start)) {
        unread.push(start);
      }
    }
  }

  private void read(long start) {
    ByteBuffer code = functionAt(start);
    for (int at = 1; at < code.limit(); at++) {
      int before = code.get(at - 1) & 0xff;
      long nearTarget = start + at + 1 + code.get(at);
      if ((before == 0xeb || before >> 4 == 7) && library.boundaries.contains(nearTarget)) {
        reach(nearTarget);
      }
      boolean jumps =
          before == 0xe8
              || before == 0xe9
              || (before >> 4 == 8 && at > 1 && code.get(at - 2) == 15);
      boolean isRelativeOperand = (before & 0xc7) == 5;
      if ((jumps || isRelativeOperand) && at + 4 <= code.limit()) {
        follow(start + at + 4 + code.getInt(at));
      }
    }
  }

  private void follow(long address) {
    ElfSectionHeader section = library.sectionAt(address);
    if (library.isCode(address) || section == null) {
      reach(address);
    } else if (library.targetOfSlot.containsKey(address)) {
      reach(library.targetOfSlot.get(address));
    } else if ((section.sh_flags & EXECUTABLE) != 0) {
      followStub(address, library.from(address, section));
    } else {
      followSwitchTable(address, library.from(address, section));
    }
  }

  private void followStub(long address, ByteBuffer stub) {
    for (int at = 0; at + 6 <= Math.min(STUB_BYTES, stub.limit()); at++) {
      if (stub.getShort(at) == 0x25ff) {
        reach(library.targetOfSlot.getOrDefault(address + at + 6 + stub.getInt(at + 2), 0L));
        return;
      }
    }
  }

  /** A case may lie in the cold part of its function, which is listed apart. */
  private void followSwitchTable(long address, ByteBuffer table) {
    while (table.remaining() >= 4 && library.isCode(address + table.getInt(table.position()))) {
      reach(address + table.getInt());
    }
  }
}
