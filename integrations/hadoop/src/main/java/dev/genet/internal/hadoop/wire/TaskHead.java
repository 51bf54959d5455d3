package dev.genet.internal.hadoop.wire;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import java.util.LinkedHashMap;
import java.util.Map;

/** What the host says of a task before any record. In the enclave it is untrusted. */
public final class TaskHead {
  /** The setting that holds the owner's sealed settings, in a shielded job. */
  public static final String SEALED_SETTINGS = "genet.sealedSettings";

  /** A batch is sent once it has this many bytes. It fits in a lane of the default size. */
  public static final int BATCH_BYTES = 96 << 10;

  public final Role role;
  public final Destination destination;
  public final String attempt;
  public final String status;
  public final Map<String, String> settings;

  public TaskHead(
      Role role,
      Destination destination,
      String attempt,
      String status,
      Map<String, String> settings) {
    this.role = role;
    this.destination = destination;
    this.attempt = attempt;
    this.status = status;
    this.settings = settings;
  }

  public byte[] toBytes() {
    Message out = new Message(Integer.MAX_VALUE);
    out.putByte(role.ordinal()).putByte(destination.ordinal()).putText(attempt).putText(status);
    settings.forEach((name, value) -> out.putText(name).putText(value));
    return out.toBytes();
  }

  public static TaskHead parse(byte[] untrusted) {
    Cursor in = new Message(untrusted.length).putBytes(untrusted, 0, untrusted.length).cursor();
    TaskHead head =
        new TaskHead(
            Role.values()[in.getByte()],
            Destination.values()[in.getByte()],
            in.getText(),
            in.getText(),
            new LinkedHashMap<>());
    while (in.remaining() > 0) {
      head.settings.put(in.getText(), in.getText());
    }
    return head;
  }
}
