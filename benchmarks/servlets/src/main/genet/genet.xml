<Enclave>
  <EntryClass>com.example.tomcat.HttpResponder</EntryClass>
  <EntryClass>com.example.throughput.Echo</EntryClass>
  <!-- As many as Tomcat has, so that each of its threads keeps its enclave thread. -->
  <Jvm threads="200"/>
</Enclave>
