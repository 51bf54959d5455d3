package app;

import com.password4j.Password;

public class Work {
  public static String run() throws Exception {
    String hash = Password.hash("open sesame").addSalt("a fixed salt").withArgon2().getResult();
    return hash + " " + Password.check("a", Password.hash("a").withBcrypt().getResult()).withBcrypt();
  }
}
