package com.example.confusion;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The host after someone has changed it. The build never sees this run. */
public final class ChangedHost {
  private ChangedHost() {}

  public static void main(String[] arguments) throws IOException {
    HttpResponder responder = new HttpResponder();
    for (InputStream body : List.of(new SecretStream(), new BodyStream("still serving"))) {
      try {
        System.out.println("  " + responder.service(new Request("/echo", body)));
      } catch (RuntimeException refused) {
        System.out.println("  " + refused);
      }
    }
  }
}
