<Enclave>
  <MainClass>com.example.grep.Grep</MainClass>
  <EntryClass>org.apache.hadoop.mapreduce.lib.map.RegexMapper</EntryClass>
  <EntryClass>org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer</EntryClass>
  <ShieldClass>dev.genet.hadoop.TaskShield</ShieldClass>
  <Shields insecureKeyFile="keys.txt"/>
  <Taint>explicit</Taint>
  <Jvm heap="128MB"/>
</Enclave>
