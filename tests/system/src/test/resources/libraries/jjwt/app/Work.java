package app;

import io.jsonwebtoken.Jwts;
import java.util.*;

public class Work {
  public static String run() throws Exception {
    var keys = Jwts.SIG.ES256.keyPair().build();
    String token = Jwts.builder().subject("ann").claim("roles", List.of("payer", "auditor"))
        .expiration(new Date(4_000_000_000_000L)).signWith(keys.getPrivate()).compact();
    var secret = Jwts.ENC.A256GCM.key().build();
    String sealed = Jwts.builder().subject("bob").encryptWith(secret, Jwts.ENC.A256GCM).compact();
    return Jwts.parser().verifyWith(keys.getPublic()).build().parseSignedClaims(token).getPayload()
        + " " + Jwts.parser().decryptWith(secret).build().parseEncryptedClaims(sealed).getPayload();
  }
}
