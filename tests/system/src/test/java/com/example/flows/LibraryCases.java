package com.example.flows;

import static com.example.flows.Cases.clean;
import static com.example.flows.Cases.leaks;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The flows through the JDK, above all through what HotSpot replaces once it is hot. */
@SuppressWarnings({"UnnecessaryAsync", "UnnecessaryStringBuilder"})
final class LibraryCases {
  private static final BigInteger MODULUS = BigInteger.ONE.shiftLeft(521).subtract(BigInteger.ONE);

  private interface OnBytes {
    Object apply(byte[] bytes) throws Exception;
  }

  private LibraryCases() {}

  static void add() {
    text();
    collections();
    kernels();
  }

  /** The bytes are in a clean array, so that only their own labels can tell. */
  static byte[] mixed() {
    byte[] bytes = new byte[256];
    Arrays.fill(bytes, (byte) 'a');
    bytes[100] = (byte) Cases.number;
    return bytes;
  }

  private static void both(String name, OnBytes code) {
    leaks(name, () -> code.apply(mixed()));
    clean(name, () -> code.apply(Arrays.copyOf(mixed(), 96)));
  }

  private static void text() {
    both("decoding", bytes -> new String(bytes, UTF_8));
    both("encoding", bytes -> new String(bytes, ISO_8859_1).getBytes(UTF_8));
    both("an encoder", bytes -> ISO_8859_1.encode(new String(bytes, ISO_8859_1)).array());
    both("inflating", bytes -> new String(bytes, ISO_8859_1).toCharArray());
    both("compressing", bytes -> new String(new String(bytes, ISO_8859_1).toCharArray()));
    both("wide text", bytes -> ("ξ" + new String(bytes, ISO_8859_1)).toCharArray());
    both("equals", bytes -> new String(bytes, ISO_8859_1).equals("b".repeat(bytes.length)));
    both("compareTo", bytes -> new String(bytes, ISO_8859_1).compareTo("a".repeat(200)));
    both("indexOf", bytes -> new String(bytes, ISO_8859_1).indexOf("*a"));
    both("hashCode", bytes -> new String(bytes, ISO_8859_1).hashCode());
    both(
        "a builder",
        bytes -> new StringBuilder("x").append(new String(bytes, ISO_8859_1)).append(1).toString());
    both("Base64", bytes -> Base64.getDecoder().decode(Base64.getEncoder().encode(bytes)));
    clean("a substring beside it", () -> new String(mixed(), ISO_8859_1).substring(101, 110));
    leaks("upper case", () -> Cases.greek.toUpperCase(Locale.ROOT));
    leaks("a format, slowly", () -> String.format(Locale.ROOT, "%5d %s", Cases.number, "x"));
    clean("a format, slowly", () -> String.format(Locale.ROOT, "%5d %s", 42, "x"));
    leaks("a regular expression", () -> Cases.text.replaceAll("f.s", "-"));
    leaks("a decimal", () -> BigDecimal.valueOf(Cases.wide, 2).toString());
    clean("a decimal", () -> BigDecimal.valueOf(123456789012345L, 2).toString() + 2.5);
  }

  private static void collections() {
    leaks("a list", () -> new ArrayList<>(List.of("a", Cases.text)));
    clean("the list's other element", () -> new ArrayList<>(Arrays.asList("a", Cases.text)).get(0));
    leaks("a map's key", () -> new HashMap<>(Map.of(Cases.text, 1)));
    leaks(
        "a concurrent map",
        () -> {
          Map<String, Integer> map = new ConcurrentHashMap<>();
          map.put("a", Cases.number);
          return map.get("a");
        });
    clean(
        "its other value",
        () -> {
          Map<String, Integer> map = new ConcurrentHashMap<>();
          map.put("a", Cases.number);
          map.put("b", 1);
          return map.get("b");
        });
    leaks("a stream", () -> IntStream.range(0, 9).map(i -> i * Cases.number).sum());
    leaks("a future, slowly", () -> CompletableFuture.supplyAsync(() -> Cases.number).get());
    clean("a future, slowly", () -> CompletableFuture.supplyAsync(() -> 42).get());
    both(
        "arraycopy",
        bytes -> {
          byte[] copy = new byte[300];
          System.arraycopy(bytes, 0, copy, 9, bytes.length);
          return copy[109];
        });
    both("clone", bytes -> bytes.clone());
    both(
        "copyOf",
        bytes ->
            Arrays.copyOf(new Object[] {bytes[bytes.length * 100 / 256]}, 2, Object[].class)[0]);
    both("Arrays.equals", bytes -> Arrays.equals(bytes, "a".repeat(256).getBytes(UTF_8)));
    both("mismatch", bytes -> Arrays.mismatch(bytes, "a".repeat(256).getBytes(UTF_8)));
  }

  private static void kernels() {
    for (String name : List.of("MD5", "SHA-1", "SHA-256", "SHA-512", "SHA3-256")) {
      both(name, bytes -> MessageDigest.getInstance(name).digest(bytes));
    }
    clean(
        "a digest that was reset",
        () -> {
          MessageDigest digest = MessageDigest.getInstance("SHA-256");
          digest.update(mixed());
          digest.reset();
          return digest.digest();
        });
    for (String mode :
        List.of(
            "AES/ECB/NoPadding", "AES/CBC/NoPadding", "AES/CTR/NoPadding", "AES/GCM/NoPadding")) {
      both(mode, bytes -> encrypt(mode, new byte[16], bytes));
      leaks(
          "the key of " + mode,
          () -> encrypt(mode, Arrays.copyOfRange(mixed(), 96, 112), new byte[32]));
    }
    both(
        "a product",
        bytes ->
            new BigInteger(bytes).multiply(MODULUS).shiftLeft(3).intValue()
                + new BigInteger(bytes).multiply(MODULUS).toString(16));
    both("a power", bytes -> new BigInteger(1, bytes).modPow(BigInteger.valueOf(17), MODULUS));
    both("CRC32", bytes -> sum(new CRC32(), bytes));
    both("CRC32C", bytes -> sum(new CRC32C(), bytes));
    both("Adler32", bytes -> sum(new Adler32(), bytes));
    both("zlib, slowly", LibraryCases::throughZlib);
    leaks("bit counts", () -> Long.bitCount(Cases.wide) + Integer.numberOfLeadingZeros(7));
    leaks("a maximum", () -> Math.max(Cases.number, 100));
  }

  private static byte[] encrypt(String mode, byte[] key, byte[] bytes) throws Exception {
    Cipher cipher = Cipher.getInstance(mode);
    cipher.init(
        Cipher.ENCRYPT_MODE,
        new SecretKeySpec(key, "AES"),
        mode.contains("ECB")
            ? null
            : mode.contains("GCM")
                ? new GCMParameterSpec(128, new byte[12])
                : new IvParameterSpec(new byte[16]));
    return cipher.doFinal(bytes);
  }

  private static long sum(Checksum checksum, byte[] bytes) {
    checksum.update(bytes, 0, bytes.length);
    return checksum.getValue();
  }

  private static byte[] throughZlib(byte[] bytes) throws Exception {
    Deflater deflater = new Deflater();
    byte[] packed = new byte[300];
    deflater.setInput(bytes);
    int length = deflater.deflate(packed);
    deflater.finish();
    length += deflater.deflate(packed, length, packed.length - length);
    deflater.end();
    Inflater inflater = new Inflater();
    byte[] unpacked = new byte[bytes.length];
    inflater.reset();
    inflater.setInput(packed, 0, length);
    inflater.inflate(unpacked);
    inflater.end();
    return unpacked;
  }
}
