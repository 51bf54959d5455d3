package com.example.pagerank;

import com.example.pagerank.enclave.Cells;
import com.example.pagerank.enclave.RunKey;
import com.example.pagerank.host.Ciphertext;
import com.example.pagerank.host.Shards;
import dev.genet.InputRejectedException;
import dev.genet.ShieldKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The owner of the ranks. In earnest this would run on a machine of its own. */
final class Owner {
  /** The configurations name the same file. */
  private static final Path KEY_FILE = Path.of("owner-keys.txt");

  private final ShieldKey key;

  Owner() throws IOException {
    key =
        Files.exists(KEY_FILE)
            ? ShieldKey.read(KEY_FILE, RunKey.OWNERS_KEY)
            : ShieldKey.generate(KEY_FILE, RunKey.OWNERS_KEY);
    // An entry class finds the key by this when the program is not partitioned.
    System.setProperty("genet.insecureKeyFile", KEY_FILE.toString());
  }

  List<Float> decryptRanks(List<Ciphertext> encrypted, byte[] wrappedKey) {
    byte[] bytes = new byte[encrypted.size() * Cells.BYTES];
    for (int vertex = 0; vertex < encrypted.size(); vertex++) {
      encrypted.get(vertex).copyTo(bytes, vertex);
    }
    Cells cells = RunKey.unwrap(wrappedKey, key).decrypt(bytes);
    List<Float> ranks = new ArrayList<>();
    for (int vertex = 0; vertex < encrypted.size(); vertex++) {
      cells.require(vertex, Cells.Kind.RANK, Shards.ITERATIONS - 1, Shards.ITERATIONS - 1);
      if (cells.vertex(vertex) != vertex) {
        throw new InputRejectedException("Vertex " + vertex + " has another's rank. Run again.");
      }
      ranks.add(cells.value(vertex));
    }
    return ranks;
  }
}
