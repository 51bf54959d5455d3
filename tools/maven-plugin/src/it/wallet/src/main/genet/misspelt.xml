<Enclave>
  <EntryClass>com.example.Walet</EntryClass>
</Enclave>
