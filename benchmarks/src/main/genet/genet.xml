<Enclave>
  <MainClass>com.example.benchmark.Main</MainClass>
  <EntryClass>com.example.benchmark.Callee</EntryClass>
  <Callback>java.lang.Runnable</Callback>
</Enclave>
