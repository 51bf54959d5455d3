package com.example.sinks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.OutputBlockedException;
import dev.genet.Sealing;
import dev.genet.ShieldKey;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Tries every way out. */
public class Vault {
  public static String status;

  private final String password = String.valueOf("zebrafish".toCharArray());
  private byte[] key = {};
  private byte[] alias = {};
  private final int[] box = new int[2];

  public static final class Account {
    public int balance;
    public List<Map<String, Integer>> notes = new ArrayList<>();
  }

  public interface Clerk {
    void count(int number);

    void file(Account account);

    void fill(int[] box);

    void pause();
  }

  /** A rule makes its fields secret. */
  public static final class Card {
    public String digits = "4111";
  }

  public Account inAField() {
    Account account = new Account();
    account.balance = password.length();
    return account;
  }

  public Account inAKey() {
    Account account = new Account();
    account.notes.add(Map.of(password, 1));
    return account;
  }

  public void inAnArgument(Account account, int[] counts) {
    counts[0] = 1;
    account.notes.add(Map.of("length", password.length()));
  }

  public void asItWas(int[] counts) {
    counts[0] = password.length() - 9;
  }

  public void keep(byte[] newKey) {
    key = newKey;
  }

  public byte[] kept() {
    return key;
  }

  public boolean looksAt(Card card) {
    return card != null;
  }

  public void callBack(Consumer<String> listener) {
    listener.accept("before");
    listener.accept(password);
  }

  public String tellLength(Clerk clerk) {
    try {
      clerk.count(password.length());
      return "told";
    } catch (OutputBlockedException blocked) {
      return blocked.getMessage();
    }
  }

  public void fileAccount(Clerk clerk) {
    clerk.file(inAField());
  }

  public void haveFilled(Clerk clerk) {
    clerk.fill(box);
  }

  public void spoilBox(int index) {
    box[index] = password.length();
  }

  public int inBox(int index) {
    return box[index];
  }

  public void keepAndPause(byte[] newKey, Clerk clerk) {
    key = newKey;
    alias = newKey;
    clerk.pause();
  }

  public byte inAlias() {
    return alias[0];
  }

  public void share() {
    status = password;
  }

  public void resetStatus() {
    status = "reset";
  }

  public void fail() {
    throw new IllegalStateException(
        "outer", new IllegalArgumentException("Bad password " + password));
  }

  public void failInTrace() {
    RuntimeException failure = new IllegalStateException();
    failure.setStackTrace(new StackTraceElement[] {new StackTraceElement(password, "m", null, 1)});
    throw failure;
  }

  public void print(String how) {
    switch (how) {
      case "line" -> System.out.println(password);
      case "format" -> System.err.printf("%s%n", password);
      case "bytes" -> System.out.write(password.getBytes(UTF_8), 0, 3);
      default -> System.out.println(how);
    }
  }

  public void exit() {
    System.exit(password.length());
  }

  public int read(String file, String how) throws IOException {
    try (FileInputStream in = new FileInputStream(file)) {
      return switch (how) {
        case "stream" -> in.read();
        case "mapped" -> in.getChannel().map(FileChannel.MapMode.READ_ONLY, 0, 1).get();
        default -> Files.readAllBytes(Path.of(file))[0];
      };
    }
  }

  public byte[] sealed() {
    return Sealing.seal(password.getBytes(UTF_8), new byte[0]);
  }

  public byte[] unsealed(byte[] sealed) {
    return Sealing.unseal(sealed, new byte[0]);
  }

  public String throughATemporaryFile(boolean secret) throws IOException {
    return Files.readString(
        Files.writeString(
            Path.of(System.getProperty("java.io.tmpdir"), "file" + secret),
            secret ? password : "public"));
  }

  public void write(String folder, String how) throws IOException {
    Path file = Path.of(folder, how);
    switch (how) {
      case "stream" -> {
        try (FileOutputStream out = new FileOutputStream(file.toFile())) {
          out.write(password.getBytes(UTF_8));
        }
      }
      case "channel" -> Files.writeString(file, password);
      case "mapped" -> {
        try (FileChannel channel =
            FileChannel.open(
                file,
                StandardOpenOption.CREATE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE)) {
          channel.map(FileChannel.MapMode.READ_WRITE, 0, 16).put(password.getBytes(UTF_8));
        }
      }
      case "length" -> {
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
          out.setLength(1);
          out.setLength(password.charAt(0));
        }
      }
      case "path" -> Files.createFile(Path.of(folder, password));
      case "name" -> new FileOutputStream(folder + "/" + password).close();
      default -> Files.writeString(file, "public");
    }
  }

  public byte[] encrypted() {
    return ShieldKey.named("key").encrypt(password.getBytes(UTF_8), new byte[0]);
  }

  public byte[] decrypted(byte[] sealed) {
    return ShieldKey.named("key").decrypt(sealed, new byte[0]);
  }

  public int released() {
    return password.length();
  }

  public byte[] throughC(boolean secret) {
    System.loadLibrary("sinks");
    byte[] copy = new byte[1];
    copyFirst(new byte[] {secret ? (byte) password.charAt(0) : 7}, copy);
    return copy;
  }

  private static native void copyFirst(byte[] from, byte[] to);
}
