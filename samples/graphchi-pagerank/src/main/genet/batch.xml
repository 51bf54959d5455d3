<!-- One call for many vertices. -->
<Enclave>
  <MainClass>com.example.pagerank.Main</MainClass>
  <EntryClass>com.example.pagerank.enclave.BatchRanker</EntryClass>
  <Shields insecureKeyFile="owner-keys.txt"/>
</Enclave>
