<Enclave>
  <EntryClass>com.example.Wallet</EntryClass>
</Enclave>
