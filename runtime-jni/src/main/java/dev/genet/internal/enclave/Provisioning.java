package dev.genet.internal.enclave;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.shield.Applicant;
import dev.genet.internal.wire.Message;
import java.io.IOException;
import java.security.GeneralSecurityException;

/** Gets the owner's keys and secrets before any of the application's code runs. */
final class Provisioning {
  private static final int LIMIT = 1 << 20;

  private Provisioning() {}

  /** The build shreds this, and the cryptography behind it, from an enclave without an owner. */
  static void run(String owner, Lane control) throws ChannelClosedException {
    try {
      Applicant applicant = new Applicant(owner, relay(new byte[0], control));
      applicant.open(relay(applicant.evidence(), control)).install();
    } catch (GeneralSecurityException | IOException e) {
      OwnProcess.die(
          "It refused the key service's answer ("
              + e.getMessage()
              + "). Check that -Dgenet.keyService leads to its <Owner>.");
    }
  }

  private static byte[] relay(byte[] request, Lane control) throws ChannelClosedException {
    control.post(Signal.PROVISION, new Message(LIMIT).putBytes(request, 0, request.length));
    return control.receive(LIMIT, () -> {}).message.toBytes();
  }
}
