<Enclave>
  <MainClass>com.example.confusion.Main</MainClass>
  <EntryClass>com.example.confusion.HttpResponder</EntryClass>
</Enclave>
