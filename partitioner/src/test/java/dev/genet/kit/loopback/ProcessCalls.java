package dev.genet.kit.loopback;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.wire.Bytes;
import java.io.PrintStream;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Stands in for members of {@code System}, and for the runtime's native methods, under their names.
 * Each simulated process defines this class anew, so its static fields are that process's own.
 */
public final class ProcessCalls {
  private static final SimulatedProcess SELF =
      ((ProcessLoader) ProcessCalls.class.getClassLoader()).process();

  public static PrintStream out = new PrintStream(SELF.out, true, UTF_8);
  public static PrintStream err = new PrintStream(SELF.err, true, UTF_8);

  private static final ThreadLocal<String> ANY_LOCAL = ThreadLocal.withInitial(String::new);

  private ProcessCalls() {}

  public static void setOut(PrintStream stream) {
    out = stream;
  }

  public static void setErr(PrintStream stream) {
    err = stream;
  }

  public static void exit(int status) {
    SELF.exit(status, "");
  }

  public static void load(String library) {}

  public static String getProperty(String name) {
    return SELF.properties.getProperty(name);
  }

  public static String getProperty(String name, String fallback) {
    return SELF.properties.getProperty(name, fallback);
  }

  public static String setProperty(String name, String value) {
    return (String) SELF.properties.setProperty(name, value);
  }

  public static String clearProperty(String name) {
    return (String) SELF.properties.remove(name);
  }

  public static ClassLoader getSystemClassLoader() {
    return SELF.systemLoader();
  }

  // The host's ChannelLibrary and ChildProcess. A child's number is each of its descriptors too.

  public static void detach() {}

  public static String sha256(byte[] bytes) {
    return Bytes.sha256(bytes);
  }

  public static boolean isInitialized(Class<?> type) {
    return JavaBase.isInitialized(type);
  }

  public static void spawn(byte[] launcher, byte[] arguments, boolean forGramine, int[] result) {
    String folder = new String(arguments, UTF_8).split("\0", -1)[0];
    Arrays.fill(result, SELF.spawnEnclave(Path.of(folder)));
  }

  public static int reap(int child) {
    return SELF.child(child).awaitStatus();
  }

  public static void kill(int child) {
    SELF.child(child).kill();
  }

  public static boolean isStopped(int child) {
    return false;
  }

  public static int read(int child, byte[] target) {
    byte[] words = SELF.child(child).lastWords().getBytes(UTF_8);
    int length = Math.min(words.length, target.length);
    System.arraycopy(words, 0, target, 0, length);
    return length;
  }

  public static void close(int descriptor) {}

  // The enclave's OwnProcess

  public static void die(byte[] reason) {
    SELF.exit(1, new String(reason, UTF_8));
  }

  public static int backend() {
    return 0;
  }

  public static String awaitedKey() {
    return null;
  }

  // The enclave's JniMisses

  public static void listen() {}

  // The enclave's ThreadState. The test's JVM does not show them, so each thread seems to have one.

  public static Object[] threadLocals(Thread thread, boolean inheritable) {
    return new Object[] {new WeakReference<>(ANY_LOCAL)};
  }

  // Rings

  public static long map(int memory, int bellOut, int lanes, boolean host, boolean underGramine) {
    return memory;
  }

  public static void unmap(long address) {}

  public static int read(
      long address, int lane, byte[] target, int offset, int room, boolean naps) {
    return SELF.endOfChannel((int) address).read(lane, target, offset, room);
  }

  public static int write(
      long address, int lane, byte[] source, int offset, int length, boolean naps, boolean wakes) {
    return SELF.endOfChannel((int) address).write(lane, source, offset, length);
  }

  public static void nudge(long address) {
    SELF.endOfChannel((int) address).nudge();
  }

  public static int awaitBell(long address, int bellIn, int millis) {
    return SELF.endOfChannel(bellIn).awaitBell(millis);
  }
}
