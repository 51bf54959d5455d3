package com.example;

import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Service;

@Service
public class Till {
  @Autowired private Prices prices;

  @Value("${shop.tip:1}")
  private int tip;

  public int total(String item) {
    LoggerFactory.getLogger(Till.class).info("selling {}", item);
    return prices.of(item) + tip;
  }

  public long process() {
    return ProcessHandle.current().pid();
  }
}
