package app;

import org.jasypt.util.password.StrongPasswordEncryptor;
import org.jasypt.util.text.AES256TextEncryptor;

public class Work {
  public static String run() throws Exception {
    var text = new AES256TextEncryptor();
    text.setPassword("open sesame");
    var passwords = new StrongPasswordEncryptor();
    return text.decrypt(text.encrypt("4111")) + " " + passwords.checkPassword("a", passwords.encryptPassword("a"));
  }
}
