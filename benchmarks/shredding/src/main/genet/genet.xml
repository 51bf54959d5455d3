<Enclave>
  <EntryClass>org.apache.hadoop.mapreduce.lib.map.RegexMapper</EntryClass>
</Enclave>
