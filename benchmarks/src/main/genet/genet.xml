<Enclave>
  <MainClass>com.example.benchmark.Calls</MainClass>
  <EntryClass>com.example.benchmark.Callee</EntryClass>
</Enclave>
