<Server port="-1">
  <Listener className="org.apache.catalina.core.JreMemoryLeakPreventionListener"/>
  <Listener className="org.apache.catalina.core.ThreadLocalLeakPreventionListener"/>
  <Service name="Catalina">
    <Connector address="127.0.0.1" port="0"/>
    <!-- An undeploy that catches Tomcat's periodic thread at work reports it as the application's leak. -->
    <Engine backgroundProcessorDelay="-1" name="Catalina" defaultHost="localhost">
      <Realm className="org.apache.catalina.realm.MemoryRealm"/>
      <Host name="localhost" appBase="webapps" autoDeploy="false">
        <Context path="/manager" docBase="${catalina.home}/webapps/manager" privileged="true"/>
      </Host>
    </Engine>
  </Service>
</Server>
