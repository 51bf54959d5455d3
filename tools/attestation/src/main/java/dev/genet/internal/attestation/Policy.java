package dev.genet.internal.attestation;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which enclave the owner expects, and on what platform. A null matches anything.
 *
 * @param alsoAccepted statuses beside {@code UpToDate}
 */
public record Policy(
    @Nullable String mrenclave,
    @Nullable String mrsigner,
    @Nullable Integer product,
    int leastSvn,
    int leastTcbEvaluation,
    Set<TcbStatus> alsoAccepted,
    boolean insecureAllowDebug) {
  public Policy {
    if (mrenclave == null && mrsigner == null) {
      throw new IllegalArgumentException(
          "Anyone can get a genuine quote of an enclave of their own");
    }
  }

  public List<String> objectionsTo(Attestation attestation) {
    Report enclave = attestation.enclave();
    TcbStatus status = attestation.status();
    List<String> objections = new ArrayList<>();
    if (mrenclave != null && !mrenclave.equalsIgnoreCase(enclave.mrenclave())) {
      objections.add("The MRENCLAVE is not the expected one.");
    }
    if (mrsigner != null && !mrsigner.equalsIgnoreCase(enclave.mrsigner())) {
      objections.add("The MRSIGNER is not the expected one.");
    }
    if (product != null && product != enclave.product()) {
      objections.add("The product is " + enclave.product() + ", and not " + product + ".");
    }
    if (enclave.svn() < leastSvn) {
      objections.add("The security version is " + enclave.svn() + ", below " + leastSvn + ".");
    }
    if (attestation.tcbEvaluationDataNumber() < leastTcbEvaluation) {
      objections.add(
          "The collateral's TCB evaluation data number is %d, below %d. Get a later one with genet collateral --update early."
              .formatted(attestation.tcbEvaluationDataNumber(), leastTcbEvaluation));
    }
    if (enclave.debug() && !insecureAllowDebug) {
      objections.add(
          "It is a debug enclave, whose memory the host can read. For a test, pass --insecure-allow-debug.");
    }
    if (status != TcbStatus.UpToDate && !alsoAccepted.contains(status)) {
      objections.add(
          "The TCB status is %s. Update the platform, or read the advisories and pass --accept-tcb %1$s."
              .formatted(status));
    }
    return objections;
  }
}
