package com.example.provider;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Security;
import java.security.Signature;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

/** Finds Bouncy Castle's algorithms by name. */
public final class Main {
  private Main() {}

  static final class Job {
    Job() {
      Security.addProvider(new BouncyCastleProvider());
    }

    byte[] digest(String algorithm, byte[] data) throws GeneralSecurityException {
      return MessageDigest.getInstance(algorithm, "BC").digest(data);
    }

    byte[] encrypt(String algorithm, byte[] data) throws GeneralSecurityException {
      Cipher cipher = Cipher.getInstance(algorithm + "/GCM/NoPadding", "BC");
      cipher.init(
          Cipher.ENCRYPT_MODE,
          new SecretKeySpec(new byte[16], algorithm),
          new GCMParameterSpec(128, new byte[12]));
      return cipher.doFinal(data);
    }

    boolean signsAndVerifies(String keyType, String algorithm) throws GeneralSecurityException {
      KeyPair pair = KeyPairGenerator.getInstance(keyType, "BC").generateKeyPair();
      Signature signature = Signature.getInstance(algorithm, "BC");
      signature.initSign(pair.getPrivate());
      byte[] signed = signature.sign();
      signature.initVerify(pair.getPublic());
      return signature.verify(signed);
    }
  }

  public static void main(String[] arguments) throws GeneralSecurityException {
    Job job = new Job();
    for (String digest : List.of("SHA3-256", "WHIRLPOOL", "BLAKE2B-256")) {
      System.out.println(HexFormat.of().formatHex(job.digest(digest, new byte[3])));
    }
    for (String cipher : List.of("AES", "Twofish")) {
      System.out.println(HexFormat.of().formatHex(job.encrypt(cipher, new byte[3])));
    }
    System.out.println(
        job.signsAndVerifies("EC", "SHA256withECDSA")
            + " "
            + job.signsAndVerifies("Ed25519", "Ed25519"));
  }
}
