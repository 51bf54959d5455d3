import java.security.*;
import java.util.*;
import javax.crypto.*;
import javax.crypto.spec.*;

/** Key derivation, key encapsulation and the post-quantum algorithms, with keys that cross. */
public class Quantum {
  static class Inside {
    private final KeyPair receiver = KeyPairGenerator.getInstance("ML-KEM-768").generateKeyPair();
    private final KeyPair signer = KeyPairGenerator.getInstance("ML-DSA").generateKeyPair();

    Inside() throws GeneralSecurityException {}

    PublicKey receiver() { return receiver.getPublic(); }
    PublicKey signer() { return signer.getPublic(); }

    byte[] derive(byte[] capsule) throws GeneralSecurityException {
      return keyFrom(KEM.getInstance("ML-KEM").newDecapsulator(receiver.getPrivate()).decapsulate(capsule));
    }

    byte[] sign(byte[] message) throws GeneralSecurityException {
      Signature signature = Signature.getInstance("ML-DSA");
      signature.initSign(signer.getPrivate());
      signature.update(message);
      return signature.sign();
    }

    int capsuleFor(PublicKey key) throws GeneralSecurityException {
      return KEM.getInstance("ML-KEM").newEncapsulator(key).encapsulate().encapsulation().length;
    }

    int classicCapsule() throws GeneralSecurityException {
      PublicKey key = KeyPairGenerator.getInstance("X25519").generateKeyPair().getPublic();
      return KEM.getInstance("DHKEM").newEncapsulator(key).encapsulationSize();
    }
  }

  static byte[] keyFrom(SecretKey shared) throws GeneralSecurityException {
    return KDF.getInstance("HKDF-SHA256")
        .deriveKey("AES", HKDFParameterSpec.ofExtract().addIKM(shared).addSalt(new byte[8]).thenExpand(null, 32))
        .getEncoded();
  }

  public static void main(String[] arguments) throws Exception {
    Inside inside = new Inside();
    KEM.Encapsulated sent = KEM.getInstance("ML-KEM").newEncapsulator(inside.receiver()).encapsulate();
    System.out.println(Arrays.equals(keyFrom(sent.key()), inside.derive(sent.encapsulation())));
    Signature check = Signature.getInstance("ML-DSA");
    check.initVerify(inside.signer());
    check.update(new byte[3]);
    System.out.println(check.verify(inside.sign(new byte[3])));
    System.out.println(inside.capsuleFor(KeyPairGenerator.getInstance("ML-KEM-512").generateKeyPair().getPublic()));
    System.out.println(inside.classicCapsule());
  }
}
