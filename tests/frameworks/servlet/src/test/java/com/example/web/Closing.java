package com.example.web;

import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;

/** On the host: still needs the enclave after the servlets have ended. */
public class Closing implements ServletContextListener {
  @Override
  public void contextDestroyed(ServletContextEvent event) {
    ServletContext context = event.getServletContext();
    context.log("the ledger of " + context.getContextPath() + " says " + Ledger.last());
  }
}
