<Enclave>
  <MainClass>com.example.Main</MainClass>
  <EntryClass>com.example.vault.Vault</EntryClass>
</Enclave>
