package com.example.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Answers a small request with a header, and reads the request's own only if its body says so. */
public class Brief extends HttpServlet {
  private static final long serialVersionUID = 1L;

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String body = new String(request.getInputStream().readAllBytes(), UTF_8);
    response.setContentType("text/plain");
    response.setHeader("X-Answer", "first");
    response.setHeader("X-Answer", body);
    response.addHeader("X-Answer", "last");
    response
        .getWriter()
        .println(body.equals("curious") ? request.getHeader("X-Question") : "indifferent");
  }
}
