<Enclave>
  <MainClass>${package}.Main</MainClass>
  <EntryClass>${package}.Vault</EntryClass>
</Enclave>
