package com.example.throughput;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Does next to nothing, so that the cost of the boundary shows. */
@WebServlet(urlPatterns = "/echo", loadOnStartup = 1)
public final class Echo extends HttpServlet {
  private static final long serialVersionUID = 1L;

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.setContentType("text/plain");
    request.getInputStream().transferTo(response.getOutputStream());
  }
}
