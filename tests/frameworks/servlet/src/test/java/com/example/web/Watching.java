package com.example.web;

import jakarta.servlet.ServletContext;
import jakarta.servlet.annotation.WebListener;
import jakarta.servlet.http.HttpSessionEvent;
import jakarta.servlet.http.HttpSessionListener;

/** On the host: calls the enclave while a servlet there waits for its new session. */
@WebListener
public class Watching implements HttpSessionListener {
  @Override
  public void sessionCreated(HttpSessionEvent event) {
    ServletContext context = event.getSession().getServletContext();
    context.log("a session of " + context.getContextPath() + " finds the ledger " + Ledger.last());
  }
}
