package com.example.refused;

import jakarta.servlet.http.HttpFilter;

/** A filter cannot be an entry class. */
public class Guard extends HttpFilter {
  private static final long serialVersionUID = 1L;
}
