package dev.genet.internal.model.cache;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.HexFormat;
import java.util.SortedMap;

/**
 * All that a result was made from, as a digest. Different lists of parts give different keys.
 *
 * @param kind what the result is, in lower-case letters and hyphens
 */
public record Key(String kind, String digest) {
  public static Key of(String kind) {
    if (!kind.matches("[a-z-]+")) {
      throw new IllegalArgumentException(kind);
    }
    return new Key(kind, "").with(kind);
  }

  public Key with(byte[] part) {
    MessageDigest next = begin('b');
    next.update(part);
    return end(next);
  }

  public Key with(String part) {
    MessageDigest next = begin('s');
    update(next, part);
    return end(next);
  }

  /** In the collection's order. */
  public Key with(Collection<String> parts) {
    MessageDigest next = begin('c');
    parts.forEach(part -> update(next, part));
    return end(next);
  }

  public Key with(SortedMap<String, byte[]> files) {
    MessageDigest next = begin('m');
    files.forEach(
        (name, bytes) -> {
          update(next, name);
          next.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
          next.update(bytes);
        });
    return end(next);
  }

  private MessageDigest begin(char type) {
    MessageDigest next = Sha256.begin();
    update(next, digest + type);
    return next;
  }

  private Key end(MessageDigest next) {
    return new Key(kind, HexFormat.of().formatHex(next.digest()));
  }

  /** By its chars, since a class file's string may be one that no charset can encode. */
  private static void update(MessageDigest digest, String text) {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + Character.BYTES * text.length());
    bytes.putInt(text.length()).asCharBuffer().put(text);
    digest.update(bytes.array());
  }
}
