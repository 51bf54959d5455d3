package com.example.tomcat;

import jakarta.servlet.Servlet;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.ExpandWar;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.scan.StandardJarScanner;

/** An embedded Tomcat on a free port of the loopback interface. */
public final class Server implements AutoCloseable {
  private final Tomcat tomcat = new Tomcat();
  private final File base = Files.createTempDirectory("tomcat").toFile();

  public Server() throws IOException {
    Logger.getLogger("").setLevel(Level.SEVERE);
    Files.createDirectory(base.toPath().resolve("webapps"));
    tomcat.setBaseDir(base.getPath());
    tomcat.setAddDefaultWebXmlToWebapp(false);
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.getConnector().setProperty("maxKeepAliveRequests", "-1");
  }

  public void addServlet(String path, Servlet servlet) {
    Context context = tomcat.addContext("", null);
    Tomcat.addServlet(context, "servlet", servlet).addMapping(path);
  }

  public void addWar(String contextPath, Path war) {
    StandardJarScanner onlyTheWar = new StandardJarScanner();
    onlyTheWar.setScanClassPath(false);
    tomcat.addWebapp(contextPath, war.toAbsolutePath().toString()).setJarScanner(onlyTheWar);
  }

  /** Returns the port. */
  public int start() throws LifecycleException {
    tomcat.start();
    return tomcat.getConnector().getLocalPort();
  }

  @Override
  public void close() throws LifecycleException {
    tomcat.stop();
    tomcat.destroy();
    ExpandWar.delete(base);
  }
}
