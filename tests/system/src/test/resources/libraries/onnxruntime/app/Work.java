package app;

import ai.onnxruntime.*;
import java.io.ByteArrayOutputStream;
import java.util.*;

public class Work {
  /** A short field of a protocol buffer. The model is y = Sigmoid(x). */
  private static byte[] field(int number, byte[] value) {
    return join(new byte[] {(byte) (number << 3 | 2), (byte) value.length}, value);
  }

  private static byte[] join(byte[]... parts) {
    var all = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }

  public static String run() throws Exception {
    byte[] floats = field(2, field(1, new byte[] {8, 1}));
    byte[] node = join(field(1, "x".getBytes()), field(2, "y".getBytes()), field(4, "Sigmoid".getBytes()));
    byte[] graph = join(field(1, node), field(2, "g".getBytes()),
        field(11, join(field(1, "x".getBytes()), floats)), field(12, join(field(1, "y".getBytes()), floats)));
    byte[] model = join(new byte[] {8, 8}, field(7, graph), field(8, new byte[] {16, 13}));
    OrtEnvironment runtime = OrtEnvironment.getEnvironment();
    try (OrtSession session = runtime.createSession(model);
        OnnxTensor input = OnnxTensor.createTensor(runtime, new float[] {0, 1});
        OrtSession.Result scores = session.run(Map.of("x", input))) {
      return Arrays.toString((float[]) scores.get(0).getValue());
    }
  }
}
