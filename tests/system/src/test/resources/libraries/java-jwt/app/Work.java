package app;

import com.auth0.jwt.JWT;
import com.auth0.jwt.algorithms.Algorithm;
import java.util.List;

public class Work {
  public static String run() throws Exception {
    Algorithm hmac = Algorithm.HMAC256("a secret of some length");
    String token = JWT.create().withIssuer("bank").withClaim("roles", List.of("payer")).sign(hmac);
    var back = JWT.require(hmac).withIssuer("bank").build().verify(token);
    return token + " " + back.getClaim("roles").asList(String.class);
  }
}
