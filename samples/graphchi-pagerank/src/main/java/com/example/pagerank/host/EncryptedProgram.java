package com.example.pagerank.host;

import edu.cmu.graphchi.ChiVertex;

/** A program that only moves ciphertexts between GraphChi's vertices and an entry class. */
public abstract class EncryptedProgram extends Program<Ciphertext> {
  public abstract byte[] keyForOwner();

  /** In the first iteration the edges hold nothing yet, and PageRank does not read them. */
  static int sharesOf(ChiVertex<?, ?> vertex, int iteration) {
    return iteration == 0 ? 0 : vertex.numInEdges();
  }

  static void scatter(ChiVertex<Ciphertext, Ciphertext> vertex, byte[] results, int index) {
    vertex.setValue(Ciphertext.at(results, 2 * index));
    Ciphertext share = Ciphertext.at(results, 2 * index + 1);
    for (int edge = 0; edge < vertex.numOutEdges(); edge++) {
      vertex.outEdge(edge).setValue(share);
    }
  }
}
