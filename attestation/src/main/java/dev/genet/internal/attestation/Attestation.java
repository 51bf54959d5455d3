package dev.genet.internal.attestation;

import java.util.List;

/** What a genuine quote says. Whether that is good enough is for a {@link Policy}. */
public record Attestation(Report enclave, TcbStatus status, List<String> advisories) {}
