<!-- The run script adds the owner's rule, which "genet owner-key" prints. -->
<Enclave>
  <MainClass>com.example.vault.Main</MainClass>
  <EntryClass>com.example.vault.Vault</EntryClass>
  <Mount type="encrypted" key="vault">records</Mount>
</Enclave>
