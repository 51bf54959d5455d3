package com.example.pagerank.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.InputRejectedException;
import dev.genet.ShieldKey;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/**
 * The key of one run's cells. Each cell is encrypted as a block of its own, because GraphChi stores
 * and regroups them one by one, and a ShieldKey's MAC for each edge would cost more than all other
 * work. Equal values do not give equal blocks, since a cell also names its vertex and iteration.
 */
public final class RunKey {
  public static final String OWNERS_KEY = "pagerank";

  private static final byte[] PURPOSE = "key of a PageRank run".getBytes(UTF_8);

  private final byte[] secret;
  private final Cipher encryptor;
  private final Cipher decryptor;

  private RunKey(byte[] secret) {
    this.secret = secret;
    encryptor = cipher(Cipher.ENCRYPT_MODE, secret);
    decryptor = cipher(Cipher.DECRYPT_MODE, secret);
  }

  static RunKey generate() {
    byte[] secret = new byte[16];
    new SecureRandom().nextBytes(secret);
    return new RunKey(secret);
  }

  public static RunKey unwrap(byte[] wrapped, ShieldKey ownersKey) {
    return new RunKey(ownersKey.decrypt(wrapped, PURPOSE));
  }

  byte[] wrapForOwner() {
    return ShieldKey.named(OWNERS_KEY).encrypt(secret, PURPOSE);
  }

  byte[] encrypt(Cells cells) {
    return apply(encryptor, cells.bytes());
  }

  public Cells decrypt(byte[] untrusted) {
    if (untrusted.length % Cells.BYTES != 0) {
      throw new InputRejectedException("Pass whole cells, of " + Cells.BYTES + " bytes each.");
    }
    return new Cells(apply(decryptor, untrusted));
  }

  private synchronized byte[] apply(Cipher cipher, byte[] blocks) {
    try {
      return cipher.doFinal(blocks);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Whole blocks need no padding", e);
    }
  }

  @SuppressWarnings("InsecureCryptoUsage") // Each block is a message, and no two are equal.
  private static Cipher cipher(int mode, byte[] secret) {
    try {
      Cipher cipher = Cipher.getInstance("AES/ECB/NoPadding");
      cipher.init(mode, new SecretKeySpec(secret, "AES"));
      return cipher;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has AES", e);
    }
  }
}
