<!-- The paper's boundary around a whole task, for its size alone. The entry class only gives the build a start. -->
<Enclave>
  <EntryClass>com.example.grep.AuthenticationLog</EntryClass>
  <Include>org.apache.hadoop.mapred.MapTask</Include>
</Enclave>
