<Enclave>
  <MainClass>com.example.signer.Main</MainClass>
  <EntryClass>com.example.signer.Notary</EntryClass>
</Enclave>
