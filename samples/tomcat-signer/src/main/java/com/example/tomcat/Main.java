package com.example.tomcat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;

/** Has the servlet sign a request, and checks the signature. With an argument, deploys that WAR. */
public final class Main {
  private static final String ORDER = "Pay Ada 10 pounds";

  private Main() {}

  public static void main(String[] arguments) throws Exception {
    try (Server server = new Server()) {
      if (arguments.length == 0) {
        server.addServlet("/sign", new HttpResponder());
      } else {
        server.addWar("", Path.of(arguments[0]));
      }
      URI address = URI.create("http://127.0.0.1:" + server.start() + "/sign");
      byte[] key = fetch(HttpRequest.newBuilder(address).GET());
      byte[] signature =
          fetch(HttpRequest.newBuilder(address).POST(HttpRequest.BodyPublishers.ofString(ORDER)));

      System.out.println("POST /sign gave a signature of " + signature.length + " bytes.");
      for (String body : new String[] {ORDER, "Pay Ada 90 pounds"}) {
        boolean fits = fits(key, "/sign\n" + body, signature);
        System.out.println("It " + (fits ? "fits" : "does not fit") + " \"" + body + "\".");
      }
    }
  }

  private static byte[] fetch(HttpRequest.Builder request)
      throws IOException, InterruptedException {
    HttpResponse<String> response =
        HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException("The servlet answered " + response.statusCode());
    }
    return Base64.getDecoder().decode(response.body().strip());
  }

  private static boolean fits(byte[] key, String text, byte[] signature)
      throws GeneralSecurityException {
    Signature check = Signature.getInstance("SHA256withRSA");
    check.initVerify(KeyFactory.getInstance("RSA").generatePublic(new X509EncodedKeySpec(key)));
    check.update(text.getBytes(UTF_8));
    return check.verify(signature);
  }
}
