package com.example.benchmark;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A typical input: small objects, strings and collections, six to the line. They are serializable
 * and no records, as FST needs.
 */
public final class Order implements Serializable {
  public String customer = "";
  public List<Line> lines = new ArrayList<>();

  public static final class Line implements Serializable {
    public Product product;
    public int count;
    public Map<String, String> notes;

    public Line(Product product, int count, Map<String, String> notes) {
      this.product = product;
      this.count = count;
      this.notes = notes;
    }
  }

  public static final class Product implements Serializable {
    public String name;
    public BigDecimal price;

    public Product(String name, BigDecimal price) {
      this.name = name;
      this.price = price;
    }
  }

  public static Order of(int size) {
    Order order = new Order();
    order.customer = "a customer";
    for (int i = 0; i < size; i++) {
      Map<String, String> notes = new HashMap<>();
      notes.put("colour", "shade " + i);
      order.lines.add(new Line(new Product("product " + i, BigDecimal.valueOf(i, 2)), i, notes));
    }
    return order;
  }
}
