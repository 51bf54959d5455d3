package com.example.proxies;

/** An abstract entry class, whose subclasses only the enclave knows. */
abstract class Shape {
  abstract int corners();

  static Shape square() {
    return new Shape() {
      @Override
      int corners() {
        return 4;
      }
    };
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Shape shape && shape.corners() == corners();
  }

  @Override
  public int hashCode() {
    return corners();
  }
}
