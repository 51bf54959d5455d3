<layers xmlns="http://www.springframework.org/schema/boot/layers">
  <!-- Splits BOOT-INF/classes, so that the index does not cover what Genet adds there. -->
  <application>
    <into layer="settings">
      <include>**/application.properties</include>
    </into>
    <into layer="application"/>
  </application>
  <dependencies>
    <into layer="dependencies"/>
  </dependencies>
  <layerOrder>
    <layer>dependencies</layer>
    <layer>settings</layer>
    <layer>application</layer>
  </layerOrder>
</layers>
