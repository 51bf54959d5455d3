package app;

import java.math.BigInteger;
import java.security.KeyPairGenerator;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.*;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

public class Work {
  public static String run() throws Exception {
    var provider = new BouncyCastleProvider();
    var keys = KeyPairGenerator.getInstance("EC", provider).generateKeyPair();
    var name = new X500Name("CN=Bank");
    var signer = new JcaContentSignerBuilder("SHA256withECDSA").setProvider(provider).build(keys.getPrivate());
    var certificate = new JcaX509CertificateConverter().setProvider(provider).getCertificate(
        new JcaX509v3CertificateBuilder(name, BigInteger.TEN, new Date(0), new Date(1L << 42), name, keys.getPublic())
            .build(signer));
    certificate.verify(keys.getPublic(), provider);
    return certificate.getSubjectX500Principal() + " " + certificate.getSigAlgName();
  }
}
