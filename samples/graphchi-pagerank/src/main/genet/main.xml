<!-- All of GraphChi's own program. It is partitioned only for its size. -->
<Enclave>
  <MainClass>edu.cmu.graphchi.apps.Pagerank</MainClass>
  <EntryClass>edu.cmu.graphchi.apps.Pagerank</EntryClass>
</Enclave>
