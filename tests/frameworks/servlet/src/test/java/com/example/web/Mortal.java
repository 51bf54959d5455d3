package com.example.web;

import jakarta.annotation.PostConstruct;
import jakarta.servlet.GenericServlet;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;

/** An entry class that shows its life, and can end its JVM. */
@WebServlet(name = "mortal", urlPatterns = "/mortal", loadOnStartup = 1)
public class Mortal extends GenericServlet {
  private static final long serialVersionUID = 1L;

  private final StringBuilder life = new StringBuilder("made");

  @PostConstruct
  public void prepare() {
    life.append(" prepared");
  }

  @Override
  public void init() {
    life.append(" initialized");
  }

  @Override
  public void service(ServletRequest request, ServletResponse response) throws IOException {
    response.getWriter().print(life.append(" served"));
    if (request.getParameter("flush") != null) {
      response.flushBuffer();
    }
    if (request.getParameter("die") != null) {
      Runtime.getRuntime().halt(7);
    }
  }

  @Override
  public void destroy() {
    log("destroyed in " + getServletContext().getContextPath());
    Ledger.note("destroyed");
  }

  @Override
  public String getServletInfo() {
    return "mortal";
  }
}
