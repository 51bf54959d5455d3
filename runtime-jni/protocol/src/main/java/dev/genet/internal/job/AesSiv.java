package dev.genet.internal.job;

import static dev.genet.internal.job.Aes.BYTES;

import dev.genet.InputRejectedException;

/** AES-SIV of RFC 5297, for one thread at a time. A ciphertext starts with its 16-byte tag. */
final class AesSiv {
  private static final int STREAM_BYTES = 512;

  private final Aes macCipher;
  private final Aes streamCipher;

  // CMAC's subkeys, for a last block that is whole and one that is padded.
  private final byte[] forWhole = new byte[BYTES];
  private final byte[] forPadded;

  private final byte[] macOfZeros = new byte[BYTES];
  private final byte[] state = new byte[BYTES];
  private final byte[] mac = new byte[BYTES];
  private final byte[] block = new byte[BYTES];
  private final byte[] counters = new byte[STREAM_BYTES];
  private final byte[] stream = new byte[STREAM_BYTES];

  AesSiv(byte[] macKey, byte[] streamKey) {
    macCipher = new Aes(macKey);
    streamCipher = new Aes(streamKey);
    macCipher.encrypt(new byte[BYTES], BYTES, forWhole);
    timesTwo(forWhole);
    forPadded = forWhole.clone();
    timesTwo(forPadded);
    macCipher.encrypt(forWhole, BYTES, macOfZeros);
  }

  byte[] seal(byte[] plain, int start, int length, byte[]... associated) {
    byte[] sealed = new byte[BYTES + length];
    authenticate(plain, start, length, associated);
    System.arraycopy(mac, 0, sealed, 0, BYTES);
    crypt(sealed, plain, start, sealed, BYTES, length);
    return sealed;
  }

  byte[] open(byte[] untrusted, int sealedLength, byte[]... associated) {
    if (sealedLength < BYTES) {
      throw changed();
    }
    byte[] plain = new byte[sealedLength - BYTES];
    crypt(untrusted, untrusted, BYTES, plain, 0, plain.length);
    authenticate(plain, 0, plain.length, associated);
    int difference = 0;
    for (int i = 0; i < BYTES; i++) {
      difference |= mac[i] ^ untrusted[i];
    }
    if (difference != 0) {
      throw changed();
    }
    return plain;
  }

  /** The RFC's S2V, which leaves the tag in {@link #mac}. */
  private void authenticate(byte[] plain, int start, int length, byte[][] associated) {
    System.arraycopy(macOfZeros, 0, state, 0, BYTES);
    for (byte[] part : associated) {
      cmac(part, 0, part.length, false);
      timesTwo(state);
      xor(state, 0, mac, 0, BYTES);
    }
    if (length >= BYTES) {
      cmac(plain, start, length, true);
    } else {
      timesTwo(state);
      xor(state, 0, plain, start, length);
      state[length] ^= (byte) 0x80;
      cmac(state, 0, BYTES, false);
    }
  }

  /** With {@code mixesState}, as if the state were XORed into the text's last 16 bytes. */
  private void cmac(byte[] text, int start, int length, boolean mixesState) {
    int mixed = mixesState ? length - BYTES : length;
    int done = 0;
    do {
      int count = Math.min(BYTES, length - done);
      for (int i = 0; i < BYTES; i++) {
        block[i] = done == 0 ? 0 : mac[i];
      }
      xor(block, 0, text, start + done, count);
      int first = Math.max(done, mixed);
      xor(block, first - done, state, first - mixed, done + count - first);
      done += count;
      if (done == length) {
        xor(block, 0, count == BYTES ? forWhole : forPadded, 0, BYTES);
        if (count < BYTES) {
          block[count] ^= (byte) 0x80;
        }
      }
      macCipher.encrypt(block, BYTES, mac);
    } while (done < length);
  }

  /** Counter mode, from the tag without two of its bits. So the last four bytes never carry. */
  private void crypt(byte[] tag, byte[] source, int from, byte[] target, int to, int length) {
    int counter =
        (tag[12] & 0x7f) << 24 | (tag[13] & 0xff) << 16 | (tag[14] & 0xff) << 8 | (tag[15] & 0xff);
    for (int done = 0; done < length; done += STREAM_BYTES) {
      int count = Math.min(STREAM_BYTES, length - done);
      int filled = 0;
      for (; filled < count; filled += BYTES, counter++) {
        System.arraycopy(tag, 0, counters, filled, 12);
        counters[filled + 8] &= 0x7f;
        counters[filled + 12] = (byte) (counter >>> 24);
        counters[filled + 13] = (byte) (counter >>> 16);
        counters[filled + 14] = (byte) (counter >>> 8);
        counters[filled + 15] = (byte) counter;
      }
      streamCipher.encrypt(counters, filled, stream);
      for (int i = 0; i < count; i++) {
        target[to + done + i] = (byte) (source[from + done + i] ^ stream[i]);
      }
    }
  }

  private static void xor(byte[] target, int to, byte[] source, int from, int count) {
    for (int i = 0; i < count; i++) {
      target[to + i] ^= source[from + i];
    }
  }

  /** In GF(2^128), without a branch. */
  private static void timesTwo(byte[] value) {
    int overflow = (value[0] >> 7) & 0x87;
    for (int i = 0; i < BYTES - 1; i++) {
      value[i] = (byte) (value[i] << 1 | (value[i + 1] & 0xff) >>> 7);
    }
    value[BYTES - 1] = (byte) (value[BYTES - 1] << 1 ^ overflow);
  }

  private static InputRejectedException changed() {
    return new InputRejectedException("The record was changed, or made with another key. [GEN604]");
  }
}
