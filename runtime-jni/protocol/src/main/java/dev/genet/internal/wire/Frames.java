package dev.genet.internal.wire;

/** Stack frames in a message that no codec reads. */
public final class Frames {
  private Frames() {}

  public static void put(StackTraceElement[] frames, Message out) {
    out.putCount(frames.length);
    for (StackTraceElement frame : frames) {
      out.putText(frame.getClassName())
          .putText(frame.getMethodName())
          .putText(frame.getFileName())
          .putInt(frame.getLineNumber());
    }
  }

  public static StackTraceElement[] get(Cursor in) {
    StackTraceElement[] frames = new StackTraceElement[in.getLength()];
    for (int i = 0; i < frames.length; i++) {
      frames[i] =
          new StackTraceElement(in.getText(), in.getText(), in.getOptionalText(), in.getInt());
    }
    return frames;
  }
}
