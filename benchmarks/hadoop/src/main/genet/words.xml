<Enclave>
  <MainClass>com.example.words.WordCount</MainClass>
  <EntryClass>org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper</EntryClass>
  <EntryClass>org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer</EntryClass>
  <ShieldClass>dev.genet.hadoop.TaskShield</ShieldClass>
  <Shields insecureKeyFile="keys.txt"/>
  <Jvm heap="128MB"/>
</Enclave>
