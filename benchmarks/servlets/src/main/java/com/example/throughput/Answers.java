package com.example.throughput;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;

/** What each servlet must answer to a {@link Client}'s request. */
final class Answers {
  private Answers() {}

  static byte[] expectedOf(URI servlet) throws IOException, GeneralSecurityException {
    return servlet.getPath().endsWith("/echo")
        ? Client.BODY.getBytes(UTF_8)
        : verifiedSignature(servlet);
  }

  /** Each signer has a key of its own, but always signs one text alike. */
  private static byte[] verifiedSignature(URI signer) throws IOException, GeneralSecurityException {
    Base64.Decoder base64 = Base64.getMimeDecoder();
    X509EncodedKeySpec key = new X509EncodedKeySpec(base64.decode(ask("GET", signer)));
    Signature verifier = Signature.getInstance("SHA256withRSA");
    verifier.initVerify(KeyFactory.getInstance("RSA").generatePublic(key));
    verifier.update((signer.getPath() + "\n" + Client.BODY).getBytes(UTF_8));
    byte[] answer = ask("POST", signer);
    if (!verifier.verify(base64.decode(answer))) {
      throw new IOException(signer + " gave a wrong signature.");
    }
    return answer;
  }

  private static byte[] ask(String method, URI servlet) throws IOException {
    try (Client client = new Client(method, servlet)) {
      return client.call();
    }
  }
}
