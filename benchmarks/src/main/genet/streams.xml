<Enclave>
  <MainClass>com.example.streams.Main</MainClass>
  <EntryClass>com.example.streams.Pump</EntryClass>
</Enclave>
