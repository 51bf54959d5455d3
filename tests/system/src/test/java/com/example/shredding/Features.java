package com.example.shredding;

import java.util.List;

/** The entry class. */
final class Features {
  private Features() {}

  static List<String> language() throws Exception {
    return Language.run().stream().map(String::valueOf).toList();
  }

  static List<String> lookups() throws Exception {
    return Lookups.run().stream().map(String::valueOf).toList();
  }

  static String hidden(String kind, String name) {
    return Hidden.load(kind, name);
  }
}
