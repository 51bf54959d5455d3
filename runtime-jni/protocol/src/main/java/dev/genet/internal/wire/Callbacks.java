package dev.genet.internal.wire;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The objects that stay on the host, and the calls that the enclave may make of them. */
public final class Callbacks {
  public static final Callbacks NONE =
      new Callbacks(Collections.emptyList(), Collections.emptyList(), Collections.emptyList(), "");

  /** Set in the number of a host's object where the enclave announces that it sends that back. */
  public static final long RETURNED = 1L << 62;

  /** A release is a number, and the times that the enclave received it and sent it back. */
  public static final int BYTES_OF_RELEASE = 3 * Long.BYTES;

  /** Those that {@code Callback} rules name. Only auditors read them. */
  public final List<String> types;

  public final List<EntryMethod> methods;

  /** A host's object gets the first that fits it. */
  public final List<Stub> stubs;

  /** The generated {@link Invoker} in host.jar, or empty if there are no methods. */
  public final String invoker;

  /** A generated class that stands, in the enclave, for objects of the host. */
  public static final class Stub {
    public final String name;

    /** What such an object is an instance of. */
    public final String[] types;

    /** The numbers of its methods. */
    public final int[] methods;

    public Stub(String name, String[] types, int[] methods) {
      this.name = name;
      this.types = types;
      this.methods = methods;
    }
  }

  public Callbacks(
      List<String> types, List<EntryMethod> methods, List<Stub> stubs, String invoker) {
    this.types = Collections.unmodifiableList(new ArrayList<>(types));
    this.methods = Collections.unmodifiableList(new ArrayList<>(methods));
    this.stubs = Collections.unmodifiableList(new ArrayList<>(stubs));
    this.invoker = invoker;
  }

  void write(Message out) {
    out.putCount(types.size());
    types.forEach(out::putText);
    out.putCount(methods.size());
    methods.forEach(method -> method.write(out));
    out.putCount(stubs.size());
    for (Stub stub : stubs) {
      out.putText(stub.name).putCount(stub.types.length);
      Arrays.asList(stub.types).forEach(out::putText);
      Profiles.putInts(out, stub.methods);
    }
    out.putText(invoker);
  }

  static Callbacks read(Cursor in) {
    List<String> types = Arrays.asList(in.getTexts());
    List<EntryMethod> methods = EntryMethod.readAll(in);
    List<Stub> stubs = new ArrayList<>();
    for (int left = in.getLength(); left > 0; left--) {
      stubs.add(new Stub(in.getText(), in.getTexts(), Profiles.getInts(in)));
    }
    return new Callbacks(types, methods, stubs, in.getText());
  }
}
