<Enclave>
  <EntryClass>com.example.Wallet</EntryClass>
  <Jvm heap="1GB"/>
</Enclave>
