package com.example.pagerank.host;

import edu.cmu.graphchi.ChiFilenames;
import edu.cmu.graphchi.datablocks.BytesToValueConverter;
import edu.cmu.graphchi.datablocks.FloatConverter;
import edu.cmu.graphchi.engine.GraphChiEngine;
import edu.cmu.graphchi.io.CompressedIO;
import edu.cmu.graphchi.preprocessing.FastSharder;
import edu.cmu.graphchi.preprocessing.VertexIdTranslate;
import edu.cmu.graphchi.vertexdata.VertexAggregator;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A graph in GraphChi's files, with a T for each vertex and edge. */
public final class Shards<T> {
  /** As in GraphChi's own Pagerank.main. */
  public static final int ITERATIONS = 4;

  private static final int COUNT = 4;

  private final String base;
  private final BytesToValueConverter<T> converter;

  private Shards(Path folder, PowerLawGraph graph, BytesToValueConverter<T> converter, T blank)
      throws IOException {
    this.base = Files.createDirectories(folder).resolve("graph").toString();
    this.converter = converter;
    CompressedIO.disableCompression();
    FastSharder<T, T> sharder =
        new FastSharder<>(base, COUNT, null, (from, to, token) -> blank, converter, converter);
    graph.addTo((source, target) -> sharder.addEdge(source, target, null));
    sharder.process();
  }

  public static Shards<Float> plain(Path folder, PowerLawGraph graph) throws IOException {
    return new Shards<>(folder.resolve("plain"), graph, new FloatConverter(), 0f);
  }

  public static Shards<Ciphertext> encrypted(Path folder, PowerLawGraph graph) throws IOException {
    return new Shards<>(
        folder.resolve("encrypted"), graph, new Ciphertext.Converter(), new Ciphertext(0, 0));
  }

  public void run(Program<T> program) throws IOException {
    GraphChiEngine<T, T> engine = new WindowEngine<>(base, COUNT, program);
    engine.setEdataConverter(converter);
    engine.setVertexDataConverter(converter);
    engine.setModifiesInedges(false);
    engine.run(program, ITERATIONS);
  }

  /** In the order of GraphChi's own numbers, which it pads to fill its shards evenly. */
  public List<T> vertexValues() throws IOException {
    List<T> values = new ArrayList<>();
    VertexAggregator.foreach(
        ChiFilenames.numVertices(base, COUNT),
        base,
        converter,
        (vertex, value) -> {
          // GraphChi reports every millionth vertex twice.
          if (vertex == values.size()) {
            values.add(value);
          }
        });
    return values;
  }

  /** Translates between the graph's numbers and GraphChi's. */
  public VertexIdTranslate numbering() throws IOException {
    return VertexIdTranslate.fromFile(
        new File(ChiFilenames.getVertexTranslateDefFile(base, COUNT)));
  }
}
