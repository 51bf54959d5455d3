package dev.genet.internal.cli;

import dev.genet.internal.attestation.Collateral;
import dev.genet.internal.attestation.EvaluationFloor;
import dev.genet.internal.attestation.Grantor;
import dev.genet.internal.attestation.KeyService;
import dev.genet.internal.attestation.OwnerKey;
import dev.genet.internal.attestation.QuoteJudge;
import dev.genet.internal.attestation.QuoteVerifier;
import dev.genet.internal.audit.Outline;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.TextFiles;
import dev.genet.internal.model.WholeFile;
import dev.genet.internal.shield.Credential;
import dev.genet.internal.shield.KeyFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "provision",
    description = "Hands the data owner's keys and secrets to enclaves, until it is stopped.")
final class ProvisionCommand implements Callable<Integer> {
  private static final int CREDENTIAL_BYTES = 33;

  @Spec private CommandSpec spec;

  @Option(
      names = "--owner",
      required = true,
      paramLabel = "FILE",
      description = "The private key from genet owner-key.")
  private Path owner;

  @Option(names = "--keys", paramLabel = "FILE", description = "A key file, for ShieldKey.named.")
  private @Nullable Path keys;

  @Option(
      names = "--secret",
      paramLabel = "NAME=FILE",
      description = "A file's bytes, for Secrets.named.")
  private Map<String, Path> secrets = new HashMap<>();

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      description = "By default ${DEFAULT-VALUE}. Port 0 takes a free one.")
  private String listen = "127.0.0.1:7410";

  @Option(
      names = "--collateral",
      paramLabel = "PATH",
      description =
          "Accepts quotes under this collateral of Intel's. Repeat it for each kind of platform.")
  private List<Path> collaterals = new ArrayList<>();

  @Option(
      names = "--tcb-record",
      paramLabel = "FILE",
      description =
          "Where the highest TCB evaluation data numbers are kept. By default the owner's key file with .tcb added.")
  private @Nullable Path tcbRecord;

  @Mixin private PolicyOptions expected;

  @Option(
      names = "--insecure-simulated",
      description = "Accepts evidence that no hardware vouches for.")
  private boolean simulated;

  @Option(
      names = "--credential",
      paramLabel = "FILE",
      description = "What callers must have. It is made if need be.")
  private @Nullable Path credential;

  @Override
  public Integer call() throws InterruptedException {
    QuoteJudge judge = judge();
    if (simulated ? credential == null : judge == null) {
      throw new BadInputException(
          "provision",
          "without SGX an enclave's evidence is simulated, and proves nothing. To trust whoever has a"
              + " credential, pass --insecure-simulated and --credential FILE. With SGX, pass --collateral and --mrenclave. [GEN820]");
    }
    if (keys == null && secrets.isEmpty()) {
      throw new BadInputException(
          "provision", "has nothing to grant. Pass --keys or --secret. [GEN820]");
    }
    Grantor grantor =
        new Grantor(OwnerKey.read(owner), readKeys(), readSecrets(), InstantSource.system());
    URI address = address();
    if (judge != null) {
      // Now, so that a wrong path does not wait for the first enclave.
      judge
          .review()
          .forEach(
              fault -> spec.commandLine().getErr().println("warning: " + Outline.printable(fault)));
    }
    PrintWriter out = spec.commandLine().getOut();
    try (KeyService service =
        new KeyService(
            new InetSocketAddress(address.getHost(), address.getPort()),
            grantor,
            new KeyService.Trust(
                judge, simulated, credential == null ? null : readOrMake(credential)),
            line -> out.println(Outline.printable(line)))) {
      out.println("Listening at http://" + address.getHost() + ":" + service.port());
      out.println(
          !simulated
              ? "Only an enclave whose quote meets the policy is granted."
              : "Evidence is simulated: whoever has "
                  + credential
                  + " gets all that is granted, in an enclave or not.");
      new CountDownLatch(1).await();
    } catch (IOException e) {
      throw new BadInputException(
          "--listen", listen + " cannot be used (" + e.getMessage() + "). Give another. [GEN401]");
    }
    return Genet.DONE;
  }

  private @Nullable QuoteJudge judge() {
    if (collaterals.isEmpty() && expected.namesAnEnclave()) {
      throw new BadInputException(
          "provision",
          "cannot check an enclave's identity without a quote. Pass --collateral. [GEN820]");
    }
    return collaterals.isEmpty()
        ? null
        : new QuoteJudge(
            QuoteVerifier.INTEL,
            () -> collaterals.stream().map(Collateral::read).toList(),
            expected.policy("provision"),
            new EvaluationFloor(tcbRecord == null ? Path.of(owner + ".tcb") : tcbRecord));
  }

  private URI address() {
    BadInputException malformed =
        new BadInputException("--listen", "is no address. Write it as 127.0.0.1:7410. [GEN820]");
    try {
      URI address = URI.create("http://" + listen.strip());
      if (address.getHost() == null
          || address.getPort() < 0
          || address.getPort() > Character.MAX_VALUE) {
        throw malformed;
      }
      return address;
    } catch (IllegalArgumentException e) {
      throw malformed;
    }
  }

  private Map<String, byte[]> readKeys() {
    try {
      return keys == null ? Map.of() : KeyFile.readAll(keys);
    } catch (IOException e) {
      throw new BadInputException(
          "--keys",
          "cannot be used (" + e + "). Make a key file with genet encrypt --new-key. [GEN401]");
    }
  }

  private Map<String, byte[]> readSecrets() {
    Map<String, byte[]> named = new HashMap<>();
    secrets.forEach(
        (name, file) -> {
          if (!name.matches("[A-Za-z0-9._-]{1,255}")) {
            throw new BadInputException(
                "--secret",
                "has an unusable name. Use up to 255 letters, digits, dots, dashes and underscores. [GEN820]");
          }
          try (InputStream in = Files.newInputStream(file)) {
            named.put(name, in.readNBytes(Grantor.LARGEST_CONTENTS));
          } catch (IOException e) {
            throw TextFiles.unreadable(file, e);
          }
        });
    return named;
  }

  private static Credential readOrMake(Path file) {
    if (!Files.exists(file)) {
      byte[] random = new byte[CREDENTIAL_BYTES];
      new SecureRandom().nextBytes(random);
      WholeFile.create(file, Base64.getEncoder().encodeToString(random) + "\n");
    }
    try {
      return Credential.read(file);
    } catch (IOException e) {
      throw new BadInputException(
          "--credential", e.getMessage() + " Name a new file to have one made. [GEN820]");
    }
  }
}
