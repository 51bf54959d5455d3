package com.example.cards;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

/** An ordinary Spring Boot service. Nothing in its source knows of the enclave. */
@SpringBootApplication
@ConfigurationPropertiesScan
@SuppressWarnings("PrivateConstructorForUtilityClass")
public class Application {
  public static void main(String[] arguments) {
    SpringApplication.run(Application.class, arguments);
  }
}
