<Enclave>
  <EntryClass>com.example.tomcat.HttpResponder</EntryClass>
</Enclave>
