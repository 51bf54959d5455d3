package com.example;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class Shop {
  public static void main(String[] arguments) {
    Till till = SpringApplication.run(Shop.class, arguments).getBean(Till.class);
    System.out.println("total " + till.total("tea") + " in process " + till.process());
  }
}
