package dev.genet.internal.shield;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A password that a key service shares with its callers. Only proofs of it travel. */
public final class Credential {
  public static final String HEADER = "Genet-Proof";

  private static final int SHORTEST = 32;
  private static final int LONGEST = 4096;

  private final SecretKeySpec key;

  private Credential(String text) {
    key = new SecretKeySpec(text.getBytes(UTF_8), "HmacSHA256");
  }

  /** The exception's message is for the user. */
  public static Credential read(Path file) throws IOException {
    String remedy = ". Use the file of genet provision --credential.";
    String text;
    try {
      text =
          Files.size(file) > LONGEST
              ? ""
              : new String(Files.readAllBytes(file), UTF_8).replace("\ufeff", "").trim();
    } catch (IOException e) {
      throw new IOException("The credential cannot be read (" + e + ")" + remedy + " [GEN401]", e);
    }
    if (text.length() < SHORTEST) {
      throw new IOException(
          file + " is no credential of " + SHORTEST + " to " + LONGEST + " characters" + remedy);
    }
    return new Credential(text);
  }

  public String proofOf(byte[] request) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(key);
      return Base64.getEncoder().encodeToString(mac.doFinal(request));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has HmacSHA256", e);
    }
  }
}
