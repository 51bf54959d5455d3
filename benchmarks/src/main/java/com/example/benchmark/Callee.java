package com.example.benchmark;

import java.util.List;

/** An entry class that does nothing, so that only the crossing is measured. */
public final class Callee {
  void empty() {}

  int length(byte[] bytes) {
    return bytes.length;
  }

  int size(List<String> words) {
    return words.size();
  }

  int lines(Order order) {
    return order.lines().size();
  }
}
