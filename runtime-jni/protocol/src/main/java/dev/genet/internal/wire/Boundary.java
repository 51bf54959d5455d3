package dev.genet.internal.wire;

import dev.genet.EnclaveException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.zip.CRC32;

/**
 * What the build decided may cross: the methods, the classes and the limits. Both sides hold the
 * same table, so messages name methods and classes by their positions in it.
 */
public final class Boundary {
  /** The table's path in enclave.jar. */
  public static final String RESOURCE = "META-INF/genet/boundary.bin";

  /** The field in which a proxy keeps its handle. */
  public static final String HANDLE_FIELD = "genet$handle";

  private static final int VERSION = 3;

  public final int threads;
  public final int byteLimit;
  public final int objectLimit;
  public final List<String> settings;
  public final List<ListedClass> classes;
  public final List<EntryMethod> methods;

  /** Each as {@code Class#field}. */
  public final List<String> sharedStatics;

  public final Callbacks callbacks;
  public final Shields shields;
  public final List<Constant> constants;

  /** By the names of those classes that have any. */
  public final Map<String, Traits> traits;

  /**
   * For each entry method, the bits of its {@link Effect}s on its receiver if it has one, on each
   * parameter, and on each shared static.
   */
  public final byte[][] effects;

  public Boundary(
      int threads,
      int byteLimit,
      int objectLimit,
      List<String> settings,
      List<ListedClass> classes,
      List<EntryMethod> methods,
      List<String> sharedStatics,
      Callbacks callbacks,
      Shields shields,
      List<Constant> constants,
      Map<String, Traits> traits,
      byte[][] effects) {
    this.effects = effects;
    this.constants = Collections.unmodifiableList(new ArrayList<>(constants));
    this.traits = Collections.unmodifiableMap(new TreeMap<>(traits));
    this.threads = threads;
    this.byteLimit = byteLimit;
    this.objectLimit = objectLimit;
    this.settings = Collections.unmodifiableList(new ArrayList<>(settings));
    this.classes = Collections.unmodifiableList(new ArrayList<>(classes));
    this.methods = Collections.unmodifiableList(new ArrayList<>(methods));
    this.sharedStatics = Collections.unmodifiableList(new ArrayList<>(sharedStatics));
    this.callbacks = callbacks;
    this.shields = shields;
  }

  public byte[] toBytes() {
    Message out = new Message(Integer.MAX_VALUE);
    out.putCount(VERSION).putCount(threads).putCount(byteLimit).putCount(objectLimit);
    putList(out, settings, out::putText);
    putList(
        out,
        classes,
        listed ->
            out.putText(listed.name)
                .putByte(listed.role.ordinal())
                .putBoolean(listed.inbound)
                .putInt(listed.shape));
    putList(out, methods, method -> method.write(out));
    putList(out, sharedStatics, out::putText);
    callbacks.write(out);
    shields.write(out);
    putList(
        out,
        constants,
        constant -> out.putText(constant.holder).putText(constant.name).putText(constant.type));
    out.putCount(traits.size());
    traits.forEach((name, ofClass) -> ofClass.write(out.putText(name)));
    putList(out, Arrays.asList(effects), ofMethod -> out.putBlob(ofMethod));
    return out.toBytes();
  }

  /** Tells the tables of two builds apart. A digest would take longer than the rest of a start. */
  public static long checksumOf(byte[] table) {
    CRC32 checksum = new CRC32();
    checksum.update(table, 0, table.length);
    return (long) table.length << Integer.SIZE | checksum.getValue();
  }

  public static void requireVersion(byte[] table) {
    if (table.length == 0 || table[0] != VERSION) {
      throw new EnclaveException(
          "host.jar comes from another release of Genet than the runtime that reads it. "
              + "Put host.jar first on the class path. [GEN503]");
    }
  }

  /** Without lambdas, like all that runs at each start: linking one takes a millisecond. */
  public static Boundary parse(byte[] bytes) {
    requireVersion(bytes);
    Cursor in = new Message(Integer.MAX_VALUE).putBytes(bytes, 0, bytes.length).cursor();
    in.skip(1);
    return new Boundary(
        in.getCount(),
        in.getCount(),
        in.getCount(),
        readTexts(in),
        readClasses(in),
        EntryMethod.readAll(in),
        readTexts(in),
        Callbacks.read(in),
        Shields.read(in),
        readConstants(in),
        readTraits(in),
        readEffects(in));
  }

  private static byte[][] readEffects(Cursor in) {
    byte[][] effects = new byte[in.getLength()][];
    for (int method = 0; method < effects.length; method++) {
      effects[method] = in.getBlob();
    }
    return effects;
  }

  private static List<Constant> readConstants(Cursor in) {
    List<Constant> constants = new ArrayList<>();
    for (int left = in.getLength(); left > 0; left--) {
      constants.add(new Constant(in.getText(), in.getText(), in.getText()));
    }
    return constants;
  }

  private static Map<String, Traits> readTraits(Cursor in) {
    Map<String, Traits> traits = new HashMap<>();
    for (int left = in.getLength(); left > 0; left--) {
      traits.put(in.getText(), Traits.read(in));
    }
    return traits;
  }

  private static <T> void putList(Message out, List<T> list, Consumer<T> element) {
    out.putCount(list.size());
    list.forEach(element);
  }

  private static List<String> readTexts(Cursor in) {
    return Arrays.asList(in.getTexts());
  }

  private static List<ListedClass> readClasses(Cursor in) {
    ListedClass.Role[] roles = ListedClass.Role.values();
    List<ListedClass> classes = new ArrayList<>();
    for (int left = in.getLength(); left > 0; left--) {
      classes.add(new ListedClass(in.getText(), roles[in.getByte()], in.getBoolean(), in.getInt()));
    }
    return classes;
  }
}
