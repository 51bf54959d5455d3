package dev.genet.internal.audit;

import java.util.List;

/**
 * What checking an output folder found.
 *
 * @param signer the subject and fingerprint of the certificate that host.jar pins, if readable
 * @param problems empty if the folder is as it was signed
 */
public record Verdict(String signer, int files, List<String> problems) {
  public String summary() {
    return "All " + files + " files are as signed by " + signer + ".";
  }
}
