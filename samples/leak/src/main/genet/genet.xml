<Enclave>
  <MainClass>com.example.leak.Main</MainClass>
  <EntryClass>com.example.leak.Payroll</EntryClass>
  <Shields insecureKeyFile="keys.txt"/>
  <Taint>explicit</Taint>
  <Declassify>com.example.leak.Payroll#total</Declassify>
</Enclave>
