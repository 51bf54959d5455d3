package app;

import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.jws.*;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.jwt.consumer.JwtConsumerBuilder;

public class Work {
  public static String run() throws Exception {
    var key = RsaJwkGenerator.generateJwk(2048);
    var claims = new JwtClaims();
    claims.setSubject("ann");
    var jws = new JsonWebSignature();
    jws.setPayload(claims.toJson());
    jws.setKey(key.getPrivateKey());
    jws.setAlgorithmHeaderValue(AlgorithmIdentifiers.RSA_USING_SHA256);
    return new JwtConsumerBuilder().setVerificationKey(key.getKey()).build()
        .processToClaims(jws.getCompactSerialization()).toJson();
  }
}
