package dev.genet.internal.model.cache;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How a result is stored. It needs no version and no checks: it reads only what this same build of
 * Genet wrote, undamaged.
 */
public interface Format<T> {
  /** Files by their names. */
  Format<SortedMap<String, byte[]>> FILES =
      new Format<>() {
        @Override
        public void write(SortedMap<String, byte[]> files, DataOutputStream out)
            throws IOException {
          out.writeInt(files.size());
          for (Map.Entry<String, byte[]> file : files.entrySet()) {
            out.writeUTF(file.getKey());
            writeBytes(file.getValue(), out);
          }
        }

        @Override
        public SortedMap<String, byte[]> read(DataInputStream in) throws IOException {
          SortedMap<String, byte[]> files = new TreeMap<>();
          for (int left = in.readInt(); left > 0; left--) {
            files.put(in.readUTF(), readBytes(in));
          }
          return files;
        }
      };

  void write(T value, DataOutputStream out) throws IOException;

  T read(DataInputStream in) throws IOException;

  static void writeStrings(Collection<String> strings, DataOutputStream out) throws IOException {
    out.writeInt(strings.size());
    for (String string : strings) {
      out.writeInt(string.length());
      out.writeChars(string);
    }
  }

  static List<String> readStrings(DataInputStream in) throws IOException {
    List<String> strings = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      byte[] chars = new byte[Character.BYTES * in.readInt()];
      in.readFully(chars);
      strings.add(ByteBuffer.wrap(chars).asCharBuffer().toString());
    }
    return strings;
  }

  static void writeBytes(byte[] bytes, DataOutputStream out) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  static byte[] readBytes(DataInputStream in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }
}
