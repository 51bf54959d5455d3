package com.example.shredding;

/** Prints what {@link Features} finds. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "language" -> Features.language().forEach(System.out::println);
      case "lookups" -> Features.lookups().forEach(System.out::println);
      default -> System.out.println(Features.hidden(arguments[0], arguments[1]));
    }
  }
}
