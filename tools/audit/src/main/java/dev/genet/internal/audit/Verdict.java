package dev.genet.internal.audit;

import java.util.List;
import java.util.Map;

/**
 * What checking an output folder found.
 *
 * @param signer the subject and fingerprint of the certificate that host.jar pins, if readable
 * @param runtime the SHA-256 of each signed file under {@code runtime/}
 * @param problems empty if the folder is as it was signed
 */
record Verdict(String signer, int files, Map<String, String> runtime, List<String> problems) {}
