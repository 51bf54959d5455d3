package ${package};

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.security.GeneralSecurityException;
import org.junit.jupiter.api.Test;

/** mvn test runs this against the plain classes, on any system. */
class VaultTest {
  @Test
  void acceptsOnlyWhatItSigned() throws GeneralSecurityException {
    Vault vault = new Vault();
    byte[] tag = vault.sign("pay 10");
    assertTrue(vault.verify("pay 10", tag));
    assertFalse(vault.verify("pay 99", tag));
    assertFalse(new Vault().verify("pay 10", tag));
  }
}
