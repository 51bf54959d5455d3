package com.example.runtime;

/** Stays on the host. */
interface Listener {
  void hear(String news);
}
