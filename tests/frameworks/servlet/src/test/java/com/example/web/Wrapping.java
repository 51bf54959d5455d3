package com.example.web;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** On the host: like many filters, it overrides a getter and not its siblings. */
@WebFilter("/read/wrapped")
public class Wrapping extends HttpFilter {
  private static final long serialVersionUID = 1L;

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    request.setAttribute("stamp", 7L);
    chain.doFilter(
        new HttpServletRequestWrapper(request) {
          @Override
          public String getHeader(String name) {
            return name.equals("from-filter") ? "yes" : super.getHeader(name);
          }

          @Override
          public String getParameter(String name) {
            return "<" + super.getParameter(name) + ">";
          }
        },
        response);
  }
}
