package dev.genet.internal.partitioner.jdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.genet.internal.model.cache.Format;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.stream.Stream;

/**
 * The roots that would add nothing, because the JVM's start and Genet's runtime need them under the
 * same {@link Premises}. There are some 50,000, so it holds only a 64-bit hash of each.
 */
public final class Baseline {
  public static final Format<Baseline> FORMAT =
      new Format<>() {
        @Override
        public void write(Baseline baseline, DataOutputStream out) throws IOException {
          baseline.hashes.writeTo(out);
        }

        @Override
        public Baseline read(DataInputStream in) throws IOException {
          return new Baseline(SortedHashes.readFrom(in));
        }
      };

  private final SortedHashes hashes;

  private Baseline(SortedHashes hashes) {
    this.hashes = hashes;
  }

  static Baseline of(Stream<Root> roots) {
    return new Baseline(SortedHashes.of(roots.mapToLong(Baseline::hashOf)));
  }

  boolean has(Root root) {
    return hashes.has(hashOf(root));
  }

  private static long hashOf(Root root) {
    return Hashing.farmHashFingerprint64().hashBytes(root.toString().getBytes(UTF_8)).asLong();
  }
}
