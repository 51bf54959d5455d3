package com.example.confusion;

import java.io.IOException;
import java.util.List;

/** The original program. A request's body is always a {@link BodyStream}. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException {
    HttpResponder responder = new HttpResponder();
    for (String body : List.of("hello", "", "a second message")) {
      System.out.println("  " + responder.service(new Request("/echo", new BodyStream(body))));
    }
  }
}
