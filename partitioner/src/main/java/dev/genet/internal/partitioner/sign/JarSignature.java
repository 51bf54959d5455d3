package dev.genet.internal.partitioner.sign;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.cache.Sha256;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** A standard JAR signature. */
public final class JarSignature {
  private static final String DIGEST = "SHA-256-Digest";
  private static final int LONGEST_LINE = 72;

  private JarSignature() {}

  /**
   * Returns the manifest, with a section for each file, and the signature, in the JAR's order.
   *
   * @param manifest has sections only for packages
   * @param digests the SHA-256 of each entry
   */
  public static Map<String, byte[]> sign(
      Manifest manifest, SortedMap<String, byte[]> digests, SigningKey key) {
    byte[] main = bytesOf(manifest.getMainAttributes(), Map.of());
    SortedMap<String, byte[]> sections = new TreeMap<>();
    manifest
        .getEntries()
        .forEach(
            (name, attributes) -> {
              byte[] both = bytesOf(manifest.getMainAttributes(), Map.of(name, attributes));
              sections.put(name, Arrays.copyOfRange(both, main.length, both.length));
            });
    digests.forEach(
        (name, digest) -> {
          if (!name.endsWith("/")) {
            sections.put(name, section(name, digest));
          }
        });
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    whole.writeBytes(main);
    sections.values().forEach(whole::writeBytes);

    Attributes head = new Attributes();
    head.put(Attributes.Name.SIGNATURE_VERSION, "1.0");
    head.putValue(DIGEST + "-Manifest", base64(sha256(whole.toByteArray())));
    head.putValue(DIGEST + "-Manifest-Main-Attributes", base64(sha256(main)));
    ByteArrayOutputStream signed = new ByteArrayOutputStream();
    signed.writeBytes(bytesOf(head, Map.of()));
    sections.forEach((name, section) -> signed.writeBytes(section(name, sha256(section))));

    Map<String, byte[]> added = new LinkedHashMap<>();
    added.put(JarFile.MANIFEST_NAME, whole.toByteArray());
    added.put("META-INF/GENET.SF", signed.toByteArray());
    added.put(
        "META-INF/GENET." + key.key().getAlgorithm(), SignatureBlock.of(signed.toByteArray(), key));
    return added;
  }

  public static byte[] bytesOf(Attributes main, Map<String, Attributes> sections) {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putAll(main);
    manifest.getEntries().putAll(new TreeMap<>(sections));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      manifest.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** As {@link Manifest} writes it, which cannot write one section alone. */
  private static byte[] section(String name, byte[] digest) {
    byte[] line = ("Name: " + name).getBytes(UTF_8);
    ByteArrayOutputStream section = new ByteArrayOutputStream(2 * LONGEST_LINE);
    section.write(line, 0, Math.min(line.length, LONGEST_LINE));
    for (int at = LONGEST_LINE; at < line.length; at += LONGEST_LINE - 1) {
      section.writeBytes("\r\n ".getBytes(UTF_8));
      section.write(line, at, Math.min(line.length - at, LONGEST_LINE - 1));
    }
    section.writeBytes(("\r\n" + DIGEST + ": " + base64(digest) + "\r\n\r\n").getBytes(UTF_8));
    return section.toByteArray();
  }

  private static byte[] sha256(byte[] bytes) {
    return Sha256.begin().digest(bytes);
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
