<!-- One call for each vertex. -->
<Enclave>
  <MainClass>com.example.pagerank.Main</MainClass>
  <EntryClass>com.example.pagerank.enclave.VertexRanker</EntryClass>
  <Shields insecureKeyFile="owner-keys.txt"/>
</Enclave>
