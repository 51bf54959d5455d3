package dev.genet.internal.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.shield.KeyRequester;
import dev.genet.internal.shield.Provisioned;
import dev.genet.internal.wire.Backend;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Pages;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.GeneralSecurityException;

/** Gets the owner's keys and secrets before any of the application's code runs. */
final class Provisioning {
  private static final int LIMIT = 1 << 20;

  private Provisioning() {}

  /** The build shreds this, and the cryptography behind it, from an enclave without an owner. */
  static void run(String owner, Lane control) throws ChannelClosedException {
    try {
      KeyRequester requester = new KeyRequester(owner, relay(new byte[0], control));
      if (OwnProcess.ownBackend() == Backend.SGX) {
        requester.attach(quote(requester.reportData()));
      }
      requester.open(relay(requester.evidence(), control)).install();
    } catch (GeneralSecurityException | IOException e) {
      OwnProcess.die(
          "It refused the key service's answer ("
              + e.getMessage()
              + "). Check that -Dgenet.keyService leads to its <Owner>. [GEN531]");
    }
  }

  /** The build shreds this from an enclave whose mounts need no provisioned key. */
  static void unlockMounts(String firstKey) {
    try {
      for (String name = firstKey; name != null; name = OwnProcess.awaitedKey()) {
        OwnProcess.unlockMount(Provisioned.key(name));
      }
    } catch (EnclaveException e) {
      OwnProcess.die("An encrypted mount lacks its key. " + e.getMessage());
    }
  }

  /** Gramine has the platform's quoting enclave make it. */
  private static byte[] quote(byte[] reportData) {
    Message quote = new Message(LIMIT);
    try {
      try (OutputStream out = new FileOutputStream("/dev/attestation/user_report_data")) {
        out.write(reportData);
      }
      try (InputStream in = new FileInputStream("/dev/attestation/quote")) {
        byte[] chunk = new byte[Pages.BYTES];
        for (int count; (count = in.read(chunk)) > 0; ) {
          quote.putBytes(chunk, 0, count);
        }
      }
    } catch (IOException e) {
      OwnProcess.die(
          "It got no quote (" + e + "). Check that aesmd runs, and reaches a PCCS. [GEN533]");
    }
    return quote.toBytes();
  }

  private static byte[] relay(byte[] request, Lane control) throws ChannelClosedException {
    control.post(Signal.PROVISION, new Message(LIMIT).putBytes(request, 0, request.length));
    return control.receive(LIMIT, Lane.IGNORE).message.toBytes();
  }
}
