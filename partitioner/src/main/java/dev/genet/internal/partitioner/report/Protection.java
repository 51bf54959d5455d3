package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.config.Confinement;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.TaintPolicy;
import dev.genet.internal.wire.Backend;
import java.util.ArrayList;
import java.util.List;

/** What the report says is protected, and what is not. The first sentence names the back end. */
final class Protection {
  private Protection() {}

  static List<String> of(Plan plan, Report.Housing housing) {
    Confinement confinement = plan.capabilities().confinement();
    boolean sgx = confinement.backend() == Backend.SGX;
    List<String> lines = new ArrayList<>(ofBackend(confinement.backend(), housing));
    lines.add(
        "The jail grants no network and no programs. Of the host's files it grants "
            + (housing.mounts().isEmpty()
                ? "no mount."
                : "these mounts: " + String.join("; ", housing.mounts()) + "."));
    if (!housing.uses().isEmpty()) {
      lines.add("The back end also provides: " + String.join(", ", housing.uses()) + ".");
    }
    if (confinement.insecurePartialJail()) {
      lines.add(
          "Where the kernel lacks Landlock or seccomp, the enclave starts without that part of the jail.");
    }
    if (confinement.hasSealedMount() && !sgx) {
      lines.add(
          "Without SGX, the key of a sealed mount comes from a file that the host's user can read.");
    }
    lines.add(ofTaint(plan.taint()));
    if (plan.boundary().withholdMessages()) {
      lines.add(
          plan.taint().isOn()
              ? "Exceptions leave without their messages."
              : "Exceptions leave without their messages, and what the enclave prints stays inside.");
    }
    if (!plan.logging().apis().isEmpty()) {
      lines.add(ofLogs(plan));
    }
    String keyFile = plan.capabilities().insecureKeyFile();
    if (keyFile != null) {
      lines.add(
          "Shields take their keys from " + keyFile + ", a plain file that the host can read.");
    }
    String owner = plan.capabilities().owner();
    if (owner != null) {
      lines.add(
          "It takes keys and secrets only from the owner "
              + owner
              + (sgx
                  ? ". Its evidence is a quote from the machine that runs it."
                  : ". Its evidence is simulated, so that owner must trust whoever has the key service's credential."));
    }
    return lines;
  }

  private static String ofLogs(Plan plan) {
    List<String> rules = plan.logging().rules();
    return "What is logged through "
        + String.join(", ", plan.logging().apis())
        + " leaves to the host's loggers"
        + (plan.boundary().withholdMessages() ? ", but only its constant patterns." : ".")
        + " Libraries log no finer than INFO"
        + (rules.isEmpty() ? "." : ", but for these limits: " + String.join("; ", rules) + ".");
  }

  private static List<String> ofBackend(Backend backend, Report.Housing housing) {
    Report.Sgx sgx = housing.sgx();
    if (sgx == null) {
      return List.of(
          "Back end: "
              + backend
              + ". It gives no hardware protection, and none from root or the operating system.",
          backend == Backend.PROCESS
              ? "The enclave is a jailed second process. Other programs of the same user cannot read its memory, unless they control its launch."
              : "The enclave runs under Gramine "
                  + housing.gramine()
                  + " without SGX. Other programs of the same user can read its memory.",
          "The signature catches damaged and mixed-up files. It does not stop someone who controls this folder or the launch.");
    }
    return List.of(
        "Back end: sgx. It was measured and signed, but not run: only a verified quote shows that hardware protects it.",
        "The signer of Gramine "
            + housing.gramine()
            + " computed MRENCLAVE "
            + sgx.mrenclave()
            + " and MRSIGNER "
            + sgx.mrsigner()
            + ".",
        sgx.developmentKey()
            ? "That signer is a development key, which vouches for nobody."
            : "That signer is the key that the build was given.");
  }

  private static String ofTaint(TaintPolicy taint) {
    String sources =
        " Secret is what the shield API and encrypted mounts yield, and "
            + (taint.byDefault()
                ? "every field of entry and shield objects."
                : "what <Secret> names.");
    return switch (taint.mode()) {
      case OFF ->
          "Taint tracking is off: nothing stops the enclave's code from returning a secret.";
      case EXPLICIT ->
          "Taint tracking follows explicit flows: it does not see what a branch on a secret tells."
              + sources;
      case IMPLICIT ->
          "Taint tracking follows explicit and implicit flows: it does not see a branch that is not taken, timing or termination."
              + sources;
    };
  }
}
