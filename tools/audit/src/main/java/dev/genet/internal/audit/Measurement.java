package dev.genet.internal.audit;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import net.fornwall.jelf.ElfFile;
import net.fornwall.jelf.ElfSegment;

/**
 * The MRENCLAVE of an enclave that Gramine 1.9 loads with EDMM: the hash that the CPU keeps of the
 * pages that are added. From the top down they hold the manifest, each thread's saved state,
 * control structure, own data and two stacks, and Gramine's platform library.
 */
final class Measurement {
  private static final int PAGE = 4096;
  private static final int CHUNK = 256;
  private static final int RECORD = 64;

  private static final int READ = 1;
  private static final int WRITE = 2;
  private static final int EXECUTE = 4;
  private static final int CONTROL_PAGE = 0x100;
  private static final int ORDINARY_PAGE = 0x200;
  private static final int DATA = ORDINARY_PAGE | READ | WRITE;

  private static final int FRAME = 4 * PAGE;
  private static final int FRAMES = 2;
  private static final int REGISTER_BYTES = 184;
  private static final int STACK = 64 * PAGE;
  private static final int SIGNAL_STACK = 16 * PAGE;
  private static final long LOWEST_ADDRESS = 0x10000;
  private static final long CANARY = 0xbadbadbadbadL;

  private final MessageDigest hash = MessageDigest.getInstance("SHA-256");
  private final long size;
  private final int manifestBytes;
  private final long manifest;
  private final long frames;
  private final long controls;
  private final long locals;
  private final long signalStacksEnd;
  private final long libraryEnd;

  private Measurement(long size, int threads, int manifestBytes) throws NoSuchAlgorithmException {
    this.size = size;
    this.manifestBytes = manifestBytes;
    manifest = size - roundedUp(manifestBytes);
    frames = manifest - (long) threads * FRAMES * FRAME;
    controls = frames - (long) threads * PAGE;
    locals = controls - (long) threads * PAGE;
    signalStacksEnd = locals - (long) threads * STACK;
    libraryEnd = signalStacksEnd - (long) threads * SIGNAL_STACK;
  }

  static String of(byte[] manifest, byte[] library, long size, int threads)
      throws NoSuchAlgorithmException {
    byte[] terminated = Arrays.copyOf(manifest, manifest.length + 1);
    return new Measurement(size, threads, terminated.length).measure(terminated, library, threads);
  }

  private String measure(byte[] text, byte[] library, int threads) {
    ElfFile elf = ElfFile.from(library);
    List<ElfSegment> segments =
        IntStream.range(0, elf.e_phnum)
            .mapToObj(elf::getProgramHeader)
            .filter(segment -> segment.p_type == ElfSegment.PT_LOAD)
            .toList();
    long base =
        libraryEnd
            - roundedUp(
                segments.stream().mapToLong(one -> one.p_vaddr + one.p_memsz).max().orElseThrow());
    List<Integer> each = IntStream.range(0, threads).boxed().toList();

    hash.update(recordOf("ECREATE").putInt(FRAME / PAGE).putLong(size).array());
    add(manifest, ORDINARY_PAGE | READ, text);
    add(frames, DATA, new byte[threads * FRAMES * FRAME]);
    each.forEach(
        thread -> add(controlOf(thread), CONTROL_PAGE, controlPage(thread, base + elf.e_entry)));
    each.forEach(thread -> add(localsOf(thread), DATA, localsPage(thread, base)));
    each.forEach(thread -> add(stackEndOf(thread) - STACK, DATA, new byte[STACK]));
    each.forEach(
        thread -> add(signalStackEndOf(thread) - SIGNAL_STACK, DATA, new byte[SIGNAL_STACK]));
    segments.forEach(segment -> add(base, segment, library));
    return HexFormat.of().formatHex(hash.digest());
  }

  /** SGX's thread control structure. */
  private byte[] controlPage(int thread, long entry) {
    return ByteBuffer.allocate(PAGE)
        .order(LITTLE_ENDIAN)
        .putLong(0x10, framesOf(thread))
        .putInt(0x1c, FRAMES)
        .putLong(0x20, entry)
        .putLong(0x38, localsOf(thread))
        .putInt(0x40, PAGE - 1)
        .putInt(0x44, PAGE - 1)
        .array();
  }

  /** Gramine's {@code pal_enclave_tcb}. */
  private byte[] localsPage(int thread, long heapEnd) {
    return ByteBuffer.allocate(PAGE)
        .order(LITTLE_ENDIAN)
        .putLong(0, localsOf(thread))
        .putLong(0x8, CANARY)
        .putLong(0x110, size)
        .putLong(0x118, controlOf(thread))
        .putLong(0x120, stackEndOf(thread))
        .putLong(0x130, signalStackEndOf(thread) - SIGNAL_STACK)
        .putLong(0x138, signalStackEndOf(thread))
        .putLong(0x148, framesOf(thread))
        .putLong(0x150, framesOf(thread) + FRAME - REGISTER_BYTES)
        .putLong(0x1a0, manifestBytes)
        .putLong(0x1a8, LOWEST_ADDRESS)
        .putLong(0x1b0, heapEnd)
        .array();
  }

  private long framesOf(long thread) {
    return frames + thread * FRAMES * FRAME;
  }

  private long controlOf(long thread) {
    return controls + thread * PAGE;
  }

  private long localsOf(long thread) {
    return locals + thread * PAGE;
  }

  private long stackEndOf(long thread) {
    return locals - thread * STACK;
  }

  private long signalStackEndOf(long thread) {
    return signalStacksEnd - thread * SIGNAL_STACK;
  }

  private void add(long base, ElfSegment segment, byte[] library) {
    int gap = (int) (segment.p_vaddr % PAGE);
    byte[] image = new byte[Math.toIntExact(gap + segment.p_memsz)];
    System.arraycopy(library, (int) segment.p_offset, image, gap, (int) segment.p_filesz);
    int rights =
        (segment.isReadable() ? READ : 0)
            | (segment.isWriteable() ? WRITE : 0)
            | (segment.isExecutable() ? EXECUTE : 0);
    add(base + segment.p_vaddr - gap, ORDINARY_PAGE | rights, image);
  }

  private void add(long address, int flags, byte[] contents) {
    byte[] pages = Arrays.copyOf(contents, (int) roundedUp(contents.length));
    for (int at = 0; at < pages.length; at += CHUNK) {
      if (at % PAGE == 0) {
        hash.update(recordOf("EADD").putLong(address + at).putLong(flags).array());
      }
      hash.update(recordOf("EEXTEND").putLong(address + at).array());
      hash.update(pages, at, CHUNK);
    }
  }

  private static ByteBuffer recordOf(String instruction) {
    return ByteBuffer.allocate(RECORD)
        .order(LITTLE_ENDIAN)
        .put(Arrays.copyOf(instruction.getBytes(US_ASCII), Long.BYTES));
  }

  private static long roundedUp(long bytes) {
    return (bytes + PAGE - 1) / PAGE * PAGE;
  }
}
