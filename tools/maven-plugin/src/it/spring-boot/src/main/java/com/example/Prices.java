package com.example;

import org.springframework.stereotype.Repository;

@Repository
public class Prices {
  public int of(String item) {
    return item.length();
  }
}
