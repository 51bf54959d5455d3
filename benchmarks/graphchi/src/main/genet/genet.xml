<Enclave>
  <MainClass>com.example.pagerank.Contender</MainClass>
  <EntryClass>com.example.pagerank.enclave.BatchRanker</EntryClass>
  <Shields insecureKeyFile="owner-keys.txt"/>
</Enclave>
