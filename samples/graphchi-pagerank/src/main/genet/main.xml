<!-- All of GraphChi's own program, with its shards on an encrypted mount. -->
<Enclave>
  <MainClass>com.example.pagerank.Main</MainClass>
  <EntryClass>com.example.pagerank.enclave.WholeProgram</EntryClass>
  <Mount type="plain" readOnly="true">input</Mount>
  <Mount type="encrypted">shards</Mount>
</Enclave>
