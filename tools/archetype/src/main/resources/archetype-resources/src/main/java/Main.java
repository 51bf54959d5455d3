package ${package};

import java.security.GeneralSecurityException;
import java.util.HexFormat;

/** The untrusted part, which sees tags but never the key. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws GeneralSecurityException {
    String message = arguments.length == 0 ? "hello" : String.join(" ", arguments);
    Vault vault = new Vault();
    byte[] tag = vault.sign(message);
    System.out.println("Tag of " + message + ": " + HexFormat.of().formatHex(tag));
    System.out.println("Verified: " + vault.verify(message, tag));
  }
}
