package dev.genet.internal.shield;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.InputRejectedException;
import dev.genet.ShieldKey;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;

/** Text that is encrypted line by line, so that it can be split anywhere; see docs/formats.md. */
public final class SealedLines {
  /** The name, in a key file, of the key for lines and settings. */
  public static final String KEY = "data";

  public static final int LONGEST_LINE = 64 << 20;

  private static final byte[] PURPOSE = "genet line 1".getBytes(UTF_8);

  private SealedLines() {}

  /** A line with its place in the plain file, and with its line break. */
  public static final class Line {
    public static final int START = Long.BYTES;

    public final byte[] bytes;

    Line(byte[] bytes) {
      this.bytes = bytes;
    }

    public long offset() {
      return ByteBuffer.wrap(bytes).getLong();
    }

    /** After the byte order mark of a file's first line. */
    public int textStart() {
      boolean marked =
          bytes.length >= START + 3
              && bytes[START] == (byte) 0xef
              && bytes[START + 1] == (byte) 0xbb
              && bytes[START + 2] == (byte) 0xbf
              && offset() == 0;
      return marked ? START + 3 : START;
    }

    /** Before the line break. */
    public int textEnd() {
      int end = bytes.length;
      end -= end > START && bytes[end - 1] == '\n' ? 1 : 0;
      return end > START && bytes[end - 1] == '\r' ? end - 1 : end;
    }
  }

  /** No disk or stream is at fault. */
  public static final class LineTooLongException extends IOException {
    private static final long serialVersionUID = 1L;

    LineTooLongException() {
      super("A line is longer than 64 MB. Break it into shorter ones. [GEN831]");
    }
  }

  /** Gets each sealed line, without a line break. */
  public interface Sink {
    void accept(byte[] sealed) throws IOException;
  }

  /** Seals the lines that are written to it. They end at LF, CR or CR LF. */
  public static final class Sealer extends OutputStream {
    private final ShieldKey key;
    private final Sink sink;
    private byte[] line = new byte[256];
    private int length = Line.START;
    private long offset;

    public Sealer(ShieldKey key, Sink sink) {
      this.key = key;
      this.sink = sink;
    }

    @Override
    public void write(int value) throws IOException {
      if (length > Line.START && line[length - 1] == '\r' && (byte) value != '\n') {
        seal();
      }
      if (length == line.length) {
        if (length >= Line.START + LONGEST_LINE) {
          // Or closing would seal a part of it.
          length = Line.START;
          throw new LineTooLongException();
        }
        line = Arrays.copyOf(line, Math.min(2 * length, Line.START + LONGEST_LINE));
      }
      line[length++] = (byte) value;
      if ((byte) value == '\n') {
        seal();
      }
    }

    @Override
    public void write(byte[] bytes, int start, int count) throws IOException {
      for (int i = start; i < start + count; i++) {
        write(bytes[i]);
      }
    }

    /** Seals a last line that has no line break. */
    @Override
    public void close() throws IOException {
      if (length > Line.START) {
        seal();
      }
    }

    private void seal() throws IOException {
      byte[] plain = Arrays.copyOf(line, length);
      ByteBuffer.wrap(plain).putLong(offset);
      offset += length - Line.START;
      length = Line.START;
      sink.accept(Base64.getEncoder().encode(key.encrypt(plain, PURPOSE)));
    }
  }

  /**
   * Opens the first {@code length} bytes.
   *
   * @throws InputRejectedException unless this key sealed exactly this line
   */
  public static Line open(ShieldKey key, byte[] untrusted, int length) {
    return new Line(key.decrypt(fromBase64(Arrays.copyOf(untrusted, length)), PURPOSE));
  }

  static byte[] fromBase64(byte[] untrusted) {
    try {
      return Base64.getDecoder().decode(untrusted);
    } catch (IllegalArgumentException e) {
      throw new InputRejectedException("This is not Base64, so it is no ciphertext. [GEN604]");
    }
  }
}
