<Enclave>
  <EntryClass>com.example.Wallet</EntryClass>
  <Setting>wallet.mode</Setting>
</Enclave>
