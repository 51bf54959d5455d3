package dev.genet.internal.job;

import dev.genet.InputRejectedException;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** AES-GCM under the keys of one file. */
final class BlockCipher {
  private static final int BODY = Block.HEADER_BYTES + Block.NONCE_BYTES;

  final byte[] file;
  private final DataKey owners;
  private final SecretKeySpec key;
  private final Cipher gcm;

  BlockCipher(DataKey owners, byte[] file) {
    this.owners = owners;
    this.file = file;
    key = new SecretKeySpec(owners.derive("block key", file, 0), "AES");
    try {
      gcm = Cipher.getInstance("AES/GCM/NoPadding");
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has AES-GCM", e);
    }
  }

  /** The nonce follows from the contents, so that bad random numbers cannot repeat one. */
  byte[] seal(Block block, byte[] plain) {
    byte[] sealed = new byte[block.sealedLength()];
    block.writeTo(sealed);
    Mac nonces = DataKey.macOf(owners.derive("block nonce", file, 0));
    nonces.update(sealed, 0, Block.HEADER_BYTES);
    nonces.update(plain, 0, block.length);
    System.arraycopy(nonces.doFinal(), 0, sealed, Block.HEADER_BYTES, Block.NONCE_BYTES);
    try {
      start(Cipher.ENCRYPT_MODE, sealed).doFinal(plain, 0, block.length, sealed, BODY);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JDK lacks AES-256", e);
    }
    return sealed;
  }

  byte[] open(byte[] untrusted, Block block) {
    if (untrusted.length != block.sealedLength()) {
      throw changed();
    }
    try {
      return start(Cipher.DECRYPT_MODE, untrusted)
          .doFinal(untrusted, BODY, untrusted.length - BODY);
    } catch (AEADBadTagException e) {
      throw changed();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JDK lacks AES-256", e);
    }
  }

  private Cipher start(int mode, byte[] sealed) throws GeneralSecurityException {
    gcm.init(
        mode,
        key,
        new GCMParameterSpec(
            Block.TAG_BYTES * Byte.SIZE, sealed, Block.HEADER_BYTES, Block.NONCE_BYTES));
    gcm.updateAAD(sealed, 0, Block.HEADER_BYTES);
    return gcm;
  }

  private static InputRejectedException changed() {
    return new InputRejectedException("The block was changed, or made with another key. [GEN604]");
  }
}
