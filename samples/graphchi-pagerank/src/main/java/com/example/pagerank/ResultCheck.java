package com.example.pagerank;

import com.example.pagerank.host.Ciphertext;
import com.example.pagerank.host.EncryptedProgram;
import com.example.pagerank.host.PlainProgram;
import com.example.pagerank.host.Shards;
import edu.cmu.graphchi.preprocessing.VertexIdTranslate;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Compares the decrypted ranks with those of GraphChi's own program. */
final class ResultCheck {
  private static final int SHOWN = 5;

  private ResultCheck() {}

  static boolean passes(
      Owner owner, Shards<Float> plain, Shards<Ciphertext> encrypted, EncryptedProgram program)
      throws IOException {
    // More threads load a large shard's edges in any order, and so round each sum differently.
    System.setProperty("num_threads", "1");
    encrypted.run(program);
    List<Float> ranks = owner.decryptRanks(encrypted.vertexValues(), program.keyForOwner());
    plain.run(new PlainProgram());
    List<Float> expected = plain.vertexValues();

    VertexIdTranslate numbering = plain.numbering();
    String row = "%10s %14s %14s%n";
    System.out.printf(row, "vertex", "plain rank", "decrypted");
    IntStream.range(0, expected.size())
        .boxed()
        .sorted(Comparator.<Integer, Float>comparing(expected::get).reversed())
        .limit(SHOWN)
        .forEach(
            vertex ->
                System.out.printf(
                    row, numbering.backward(vertex), expected.get(vertex), ranks.get(vertex)));
    boolean same = ranks.equals(expected);
    System.out.println(
        same
            ? "Every rank is the plain program's, bit for bit."
            : "The ranks DIFFER from the plain program's.");
    return same;
  }
}
