<web-app xmlns="http://xmlns.jcp.org/xml/ns/javaee" version="4.0">
  <display-name>Probes</display-name>
  <context-param>
    <param-name>shop</param-name>
    <param-value>Café</param-value>
  </context-param>
  <listener>
    <listener-class>com.example.web.Closing</listener-class>
  </listener>
  <error-page>
    <location>/errors</location>
  </error-page>
</web-app>
