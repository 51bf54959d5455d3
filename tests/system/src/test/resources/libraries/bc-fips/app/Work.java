package app;

import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.crypto.fips.FipsStatus;
import org.bouncycastle.jcajce.provider.BouncyCastleFipsProvider;

public class Work {
  public static String run() throws Exception {
    Mac mac = Mac.getInstance("HmacSHA512", new BouncyCastleFipsProvider());
    mac.init(new SecretKeySpec(new byte[32], "HmacSHA512"));
    return FipsStatus.getStatusMessage() + " " + HexFormat.of().formatHex(mac.doFinal(new byte[3]));
  }
}
