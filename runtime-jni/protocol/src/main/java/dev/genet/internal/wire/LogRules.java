package dev.genet.internal.wire;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the build decided may leave through the host's loggers. */
public final class LogRules {
  /** The table's path in enclave.jar. */
  public static final String RESOURCE = "META-INF/genet/logs.bin";

  private static final int VERSION = 1;

  /** The least severity that may leave, for a logger's name and all names below it. */
  public final Map<String, Integer> floors;

  /** The prefixes of the classes that only pass on what their callers log. */
  public final List<String> facades;

  /** The packages of the application, as opposed to its libraries. */
  public final List<String> packages;

  /** The patterns and names that pass although messages are withheld. */
  public final List<String> constants;

  public LogRules(
      Map<String, Integer> floors,
      List<String> facades,
      List<String> packages,
      List<String> constants) {
    this.floors = floors;
    this.facades = facades;
    this.packages = packages;
    this.constants = constants;
  }

  public byte[] toBytes() {
    Message out = new Message(Integer.MAX_VALUE).putCount(VERSION).putCount(floors.size());
    floors.forEach((name, floor) -> out.putText(name).putInt(floor));
    for (List<String> texts : Arrays.asList(facades, packages, constants)) {
      out.putCount(texts.size());
      texts.forEach(out::putText);
    }
    return out.toBytes();
  }

  public static LogRules parse(byte[] bytes) {
    Cursor in = new Message(Integer.MAX_VALUE).putBytes(bytes, 0, bytes.length).cursor();
    in.skip(1);
    Map<String, Integer> floors = new HashMap<>();
    for (int left = in.getLength(); left > 0; left--) {
      floors.put(in.getText(), in.getInt());
    }
    return new LogRules(
        floors,
        Arrays.asList(in.getTexts()),
        Arrays.asList(in.getTexts()),
        Arrays.asList(in.getTexts()));
  }
}
