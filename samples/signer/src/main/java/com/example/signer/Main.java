package com.example.signer;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;

/** Signs a file, and writes the signature to the folder in the property {@code sample.output}. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException, GeneralSecurityException {
    if (arguments.length != 1 || !Files.isRegularFile(Path.of(arguments[0]))) {
      System.err.println("Name one file to sign, as in: samples/run signer README.md");
      System.exit(2);
    }
    Path document = Path.of(arguments[0]);
    Path signature = Path.of(System.getProperty("sample.output", "."), "signature.p7s");

    Notary notary = new Notary("Genet sample notary");
    Files.write(signature, notary.sign(digestOf(document)));

    System.out.println(
        "Signed "
            + document
            + " as "
            + notary.certificate().getSubjectX500Principal()
            + ". To check:");
    System.out.println(
        "  openssl cms -verify -binary -noverify -inform DER -in "
            + quoted(signature)
            + " -content "
            + quoted(document)
            + " -out /dev/null");
  }

  /** Only the digest crosses, so the file may have any size. */
  private static byte[] digestOf(Path document) throws IOException, GeneralSecurityException {
    try (DigestInputStream in =
        new DigestInputStream(
            Files.newInputStream(document), MessageDigest.getInstance("SHA-256"))) {
      in.transferTo(OutputStream.nullOutputStream());
      return in.getMessageDigest().digest();
    }
  }

  private static String quoted(Path path) {
    return "'" + path.toString().replace("'", "'\\''") + "'";
  }
}
