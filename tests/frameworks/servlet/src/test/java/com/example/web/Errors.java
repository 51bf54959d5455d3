package com.example.web;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** On the host: the error page, which shows what the container saw. */
@WebServlet("/errors")
public class Errors extends HttpServlet {
  private static final long serialVersionUID = 1L;

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.setCharacterEncoding("UTF-8");
    for (String name : new String[] {"status_code", "message", "exception"}) {
      response.getWriter().println(request.getAttribute("jakarta.servlet.error." + name));
    }
    if (request.getAttribute("jakarta.servlet.error.exception") instanceof Throwable thrown) {
      response.getWriter().println(thrown.getCause());
    }
  }
}
