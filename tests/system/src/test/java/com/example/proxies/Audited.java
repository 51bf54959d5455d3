package com.example.proxies;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** An interface with a default method. */
interface Audited {
  @Retention(RetentionPolicy.RUNTIME)
  @interface Note {
    String value();
  }

  long balance();

  default String audit() {
    return "balance " + balance();
  }
}
