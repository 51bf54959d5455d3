package ${package};

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;
import javax.crypto.SecretKey;

/** The entry class: its instances, and so their keys, live in the enclave. */
public final class Vault {
  private final SecretKey key;

  public Vault() throws GeneralSecurityException {
    key = KeyGenerator.getInstance("HmacSHA256").generateKey();
  }

  public byte[] sign(String message) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(key);
    return mac.doFinal(message.getBytes(UTF_8));
  }

  public boolean verify(String message, byte[] tag) throws GeneralSecurityException {
    return MessageDigest.isEqual(sign(message), tag);
  }
}
