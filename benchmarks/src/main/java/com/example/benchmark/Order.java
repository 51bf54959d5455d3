package com.example.benchmark;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A typical input: small objects, strings and collections. */
public record Order(String customer, List<Line> lines) {
  record Line(Product product, int count, Map<String, String> notes) {}

  record Product(String name, BigDecimal price) {}

  public static Order of(int size) {
    List<Line> lines = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      Map<String, String> notes = new HashMap<>();
      notes.put("colour", "shade " + i);
      lines.add(new Line(new Product("product " + i, BigDecimal.valueOf(i, 2)), i, notes));
    }
    return new Order("a customer", lines);
  }
}
