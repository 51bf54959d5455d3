package com.example.proxies;

import java.util.ArrayList;
import java.util.List;

/** A generic superclass with state, which the host also has plain instances of. */
class Store<T> {
  private final List<T> items = new ArrayList<>();
  private final String label;

  Store(String label) {
    this.label = label;
    System.out.println("making " + label);
  }

  public final void put(T item) {
    items.add(item);
  }

  public List<T> all() {
    return List.copyOf(items);
  }

  protected String label() {
    return label;
  }

  static String kind() {
    return "store";
  }
}
