package app;

import com.nimbusds.jose.*;
import com.nimbusds.jose.crypto.*;
import com.nimbusds.jose.jwk.*;
import com.nimbusds.jose.jwk.gen.*;
import com.nimbusds.jwt.*;
import java.util.*;

public class Work {
  public static String run() throws Exception {
    ECKey key = ECKey.parse(new ECKeyGenerator(Curve.P_256).keyID("k1").generate().toJSONString());
    var claims = new JWTClaimsSet.Builder().subject("ann").claim("limits", Map.of("daily", 5)).build();
    var jwt = new SignedJWT(new JWSHeader(JWSAlgorithm.ES256), claims);
    jwt.sign(new ECDSASigner(key));
    SignedJWT back = SignedJWT.parse(jwt.serialize());
    return back.verify(new ECDSAVerifier(key.toPublicJWK())) + " " + back.getJWTClaimsSet();
  }
}
