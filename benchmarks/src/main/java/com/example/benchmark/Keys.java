package com.example.benchmark;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;

/** The cryptography of the paper's Table 7, which each side can run. */
public final class Keys {
  private final SecretKey secret = KeyGenerator.getInstance("AES").generateKey();
  private final Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
  private final Signature signature = Signature.getInstance("SHA256withRSA");
  private final PrivateKey signing;
  private long nonce;

  public Keys() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    signing = generator.generateKeyPair().getPrivate();
  }

  public byte[] encrypt(byte[] plaintext) throws GeneralSecurityException {
    byte[] counter = ByteBuffer.allocate(12).putLong(++nonce).array();
    cipher.init(Cipher.ENCRYPT_MODE, secret, new GCMParameterSpec(128, counter));
    return cipher.doFinal(plaintext);
  }

  public byte[] sign(byte[] message) throws GeneralSecurityException {
    signature.initSign(signing);
    signature.update(message);
    return signature.sign();
  }
}
