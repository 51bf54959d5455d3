<Enclave>
  <MainClass>com.example.signer.Main</MainClass>
  <EntryClass>com.example.signer.Notary</EntryClass>
  <Taint>explicit</Taint>
  <Secret>com.example.signer.Notary#key</Secret>
  <Declassify>com.example.signer.Notary#certificate</Declassify>
  <Declassify>com.example.signer.Notary#sign</Declassify>
</Enclave>
