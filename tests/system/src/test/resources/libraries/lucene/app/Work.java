package app;

import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.ByteBuffersDirectory;

public class Work {
  public static String run() throws Exception {
    var words = new StandardAnalyzer();
    var index = new ByteBuffersDirectory();
    try (var writer = new IndexWriter(index, new IndexWriterConfig(words))) {
      for (String note : new String[] {"Rent for March", "March salary", "Groceries"}) {
        var document = new Document();
        document.add(new TextField("note", note, Field.Store.YES));
        writer.addDocument(document);
      }
    }
    try (var reader = DirectoryReader.open(index)) {
      var hits = new IndexSearcher(reader).search(new QueryParser("note", words).parse("march AND sal*"), 5);
      return hits.totalHits + " " + reader.storedFields().document(hits.scoreDocs[0].doc).get("note");
    }
  }
}
