package dev.genet.internal.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;

/** The default charset where the host has another. It is UTF-8, and reports each text first. */
public final class StandInCharset extends Charset {
  public StandInCharset() {
    super("UTF-8", new String[0]);
  }

  @Override
  public boolean contains(Charset other) {
    DefaultsWatch.charset(this);
    return UTF_8.contains(other);
  }

  @Override
  public CharsetEncoder newEncoder() {
    CharsetEncoder real = UTF_8.newEncoder();
    return new CharsetEncoder(this, real.averageBytesPerChar(), real.maxBytesPerChar()) {
      @Override
      protected CoderResult encodeLoop(CharBuffer in, ByteBuffer out) {
        int all = 0;
        for (int i = Math.min(in.remaining() - 1, out.remaining()); i >= 0; i--) {
          all |= in.get(in.position() + i);
        }
        DefaultsWatch.encode(all >> 7);
        return real.encode(in, out, false);
      }

      @Override
      public boolean isLegalReplacement(byte[] replacement) {
        return true;
      }
    };
  }

  @Override
  public CharsetDecoder newDecoder() {
    CharsetDecoder real = UTF_8.newDecoder();
    return new CharsetDecoder(this, real.averageCharsPerByte(), real.maxCharsPerByte()) {
      @Override
      protected CoderResult decodeLoop(ByteBuffer in, CharBuffer out) {
        int all = 0;
        for (int i = Math.min(in.remaining() - 1, out.remaining()); i >= 0; i--) {
          all |= in.get(in.position() + i);
        }
        DefaultsWatch.encode(all & 0x80);
        return real.decode(in, out, false);
      }
    };
  }
}
