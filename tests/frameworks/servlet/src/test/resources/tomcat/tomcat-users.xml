<tomcat-users>
  <user username="ada" password="test" roles="manager-script,clerk"/>
</tomcat-users>
