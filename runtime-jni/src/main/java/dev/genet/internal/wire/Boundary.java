package dev.genet.internal.wire;

import dev.genet.EnclaveException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the build decided may cross: the methods, the classes and the limits. Both sides hold the
 * same table, so messages name methods and classes by their positions in it.
 */
public final class Boundary {
  /** The table's path in enclave.jar. */
  public static final String RESOURCE = "META-INF/genet/boundary.bin";

  private static final int VERSION = 1;

  public final int threads;
  public final int byteLimit;
  public final int objectLimit;
  public final List<String> settings;
  public final List<ListedClass> classes;
  public final List<EntryMethod> methods;

  public Boundary(
      int threads,
      int byteLimit,
      int objectLimit,
      List<String> settings,
      List<ListedClass> classes,
      List<EntryMethod> methods) {
    this.threads = threads;
    this.byteLimit = byteLimit;
    this.objectLimit = objectLimit;
    this.settings = Collections.unmodifiableList(new ArrayList<>(settings));
    this.classes = Collections.unmodifiableList(new ArrayList<>(classes));
    this.methods = Collections.unmodifiableList(new ArrayList<>(methods));
  }

  public byte[] toBytes() {
    Message out = new Message(Integer.MAX_VALUE);
    out.putCount(VERSION).putCount(threads).putCount(byteLimit).putCount(objectLimit);
    out.putCount(settings.size());
    settings.forEach(out::putText);
    out.putCount(classes.size());
    for (ListedClass listed : classes) {
      out.putText(listed.name).putByte(listed.role.ordinal());
      out.putBoolean(listed.inbound).putInt(listed.shape);
    }
    out.putCount(methods.size());
    for (EntryMethod method : methods) {
      out.putText(method.owner).putText(method.name).putText(method.descriptor);
      out.putByte(method.kind.ordinal());
    }
    byte[] bytes = new byte[out.size()];
    out.cursor().getBytes(bytes, 0, bytes.length);
    return bytes;
  }

  public static Boundary parse(byte[] bytes) {
    Cursor in = new Message(Integer.MAX_VALUE).putBytes(bytes, 0, bytes.length).cursor();
    if (in.getCount() != VERSION) {
      throw new EnclaveException(
          "host.jar comes from another release of Genet than the runtime that reads it. "
              + "Put host.jar first on the class path.");
    }
    return new Boundary(
        in.getCount(),
        in.getCount(),
        in.getCount(),
        list(in, in::getText),
        list(
            in,
            () ->
                new ListedClass(
                    in.getText(),
                    ListedClass.Role.values()[in.getByte()],
                    in.getBoolean(),
                    in.getInt())),
        list(
            in,
            () ->
                new EntryMethod(
                    in.getText(),
                    in.getText(),
                    in.getText(),
                    EntryMethod.Kind.values()[in.getByte()])));
  }

  private static <T> List<T> list(Cursor in, Supplier<T> element) {
    return Stream.generate(element).limit(in.getLength()).collect(Collectors.toList());
  }
}
