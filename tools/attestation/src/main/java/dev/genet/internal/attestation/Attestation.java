package dev.genet.internal.attestation;

import java.util.List;

/**
 * What a genuine quote says. Whether that is good enough is for a {@link Policy}.
 *
 * @param tcbEvaluationDataNumber which of Intel's evaluations gave the status
 */
public record Attestation(
    Report enclave,
    TcbStatus status,
    List<String> advisories,
    String fmspc,
    int tcbEvaluationDataNumber) {}
