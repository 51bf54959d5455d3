package dev.genet.internal.typecheck.flow;

import com.google.common.primitives.Ints;
import dev.genet.internal.model.cache.Format;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What Spark found, by the numbers of a {@link SparkInput}. Many places hold the same objects, so
 * each goes by the index of its set.
 *
 * @param sets the distinct sets of abstract objects
 * @param asked for each variable and static field that was asked for, and last for what escaped
 * @param fieldsOf for each object that those lead to, by the numbers of its fields
 * @param reachable the methods that can run
 */
record Solution(
    List<List<Integer>> sets,
    List<Integer> asked,
    Map<Integer, Map<Integer, Integer>> fieldsOf,
    BitSet reachable) {
  static final Format<Solution> FORMAT =
      new Format<>() {
        @Override
        public void write(Solution solution, DataOutputStream out) throws IOException {
          out.writeInt(solution.sets.size());
          for (List<Integer> set : solution.sets) {
            writeNumbers(set, out);
          }
          writeNumbers(solution.asked, out);
          writeNumbers(solution.fieldsOf.keySet(), out);
          for (Map<Integer, Integer> fields : solution.fieldsOf.values()) {
            writeNumbers(fields.keySet(), out);
            writeNumbers(fields.values(), out);
          }
          Format.writeBytes(solution.reachable.toByteArray(), out);
        }

        @Override
        public Solution read(DataInputStream in) throws IOException {
          List<List<Integer>> sets = new ArrayList<>();
          for (int left = in.readInt(); left > 0; left--) {
            sets.add(readNumbers(in));
          }
          List<Integer> asked = readNumbers(in);
          Map<Integer, Map<Integer, Integer>> fieldsOf = new HashMap<>();
          for (int holder : readNumbers(in)) {
            Map<Integer, Integer> fields = new HashMap<>();
            List<Integer> keys = readNumbers(in);
            List<Integer> values = readNumbers(in);
            for (int i = 0; i < keys.size(); i++) {
              fields.put(keys.get(i), values.get(i));
            }
            fieldsOf.put(holder, fields);
          }
          return new Solution(sets, asked, fieldsOf, BitSet.valueOf(Format.readBytes(in)));
        }
      };

  private static void writeNumbers(Collection<Integer> numbers, DataOutputStream out)
      throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * numbers.size());
    numbers.forEach(bytes::putInt);
    Format.writeBytes(bytes.array(), out);
  }

  private static List<Integer> readNumbers(DataInputStream in) throws IOException {
    IntBuffer stored = ByteBuffer.wrap(Format.readBytes(in)).asIntBuffer();
    int[] numbers = new int[stored.remaining()];
    stored.get(numbers);
    return Ints.asList(numbers);
  }
}
