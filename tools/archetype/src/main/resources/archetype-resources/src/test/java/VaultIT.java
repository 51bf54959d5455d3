package ${package};

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.genet.Enclave;
import java.security.GeneralSecurityException;
import org.junit.jupiter.api.Test;

/** mvn verify runs this, and the tests that it inherits, against the enclave. */
class VaultIT extends VaultTest {
  @Test
  void signsInTheEnclave() throws GeneralSecurityException {
    assertTrue(Enclave.isPartitioned(Vault.class));
    new Vault().sign("hello");
    assertTrue(Enclave.of(Vault.class).isAlive());
  }
}
